/**
 * What one soup leaves.
 *
 * The soup runs until its population seems to repeat, and then is proved to be ash, with the orbits and apgcodes of
 * its shapes looked up. Only a soup that stays in doubt goes through `analyze` itself.
 */

import { attempt } from '../analysis/attempt.ts'
import { censusOfCycle } from '../analysis/fates/verdicts.ts'
import { analyze } from '../analysis/index.ts'
import type { Shape } from '../analysis/objects/shape.ts'
import { SoupRun } from '../engine/index.ts'
import { copiesIn, type Symmetry, soupOf } from '../formats/soup.ts'
import { type Budget, ExhaustedError, INFINITE, type LifeLikeRule, type Pattern, TooLargeError } from '../life/index.ts'
import { Allowance, GivenUp, MAX_SOUP_WORK } from './allowance.ts'
import { groupsOfAsh } from './ash.ts'
import { KnownShapes } from './known-shapes.ts'

/** The rest of MAX_SOUP_WORK is for work that has to finish. */
const SOUP_WORK = MAX_SOUP_WORK * 0.9

/** A soup has exploded once it has more live cells than this for each copy that its symmetry makes. */
const MAX_CELLS_PER_COPY = 10_000

/** A soup that is still active at this age may be growing for ever, which only `analyze` can tell. */
const LAST_AGE = 16_384

/** The generations from each proof that fails to the next. After the last, the ash may have too long a period. */
const WAITS = [24, 48, 96, 192, 384, 768]

const WORK_PER_SOUP = 5000

/** An apgcode for each object; undefined if the soup grows or stays undecided. */
export type Objects = readonly string[] | undefined

function objectsByAnalysis(pattern: Pattern, rule: LifeLikeRule, budget: Budget): Objects {
  const soup = { pattern, rule, grid: INFINITE, generation: 0n }
  const fate = analyze(soup, budget.share(budget.remaining))
  if (!fate.certain) return undefined
  if (fate.kind === 'dies') return []
  const census =
    fate.kind === 'settles'
      ? fate.census
      : attempt(budget, budget.remaining, (rest) => censusOfCycle(soup, fate.period, rest))
  return census?.flatMap(({ apgcode, count }) => Array<string>(count).fill(apgcode))
}

/** Finds the fates of soups, one after another, on one budget. Its use ends with `close`. */
export class SoupFates {
  readonly #rule: LifeLikeRule
  readonly #symmetry: Symmetry
  readonly #budget: Budget
  readonly #shapes: KnownShapes

  constructor(rule: LifeLikeRule, symmetry: Symmetry, budget: Budget) {
    this.#rule = rule
    this.#symmetry = symmetry
    this.#budget = budget
    this.#shapes = new KnownShapes(rule, budget)
  }

  /** This ends any earlier run. @throws CutShort if the budget ends first. */
  objectsOf(seed: string): Objects {
    this.#shapes.forgetIfFull()
    const allowance = new Allowance(SOUP_WORK, this.#budget)
    allowance.record(WORK_PER_SOUP)
    try {
      return this.#settle(soupOf(seed, { symmetry: this.#symmetry }, allowance), true, allowance)
    } catch (error) {
      if (error instanceof GivenUp || error instanceof ExhaustedError || error instanceof TooLargeError)
        return undefined
      throw error
    }
  }

  close(): void {
    this.#shapes.close()
  }

  #settle(soup: Pattern, takesGliders: boolean, allowance: Allowance): Objects {
    const run = new SoupRun(soup, this.#rule, takesGliders, allowance)
    const mostCells = MAX_CELLS_PER_COPY * copiesIn(this.#symmetry)
    for (let failures = 0, earliest = 0; failures <= WAITS.length; earliest = run.age + WAITS[failures++]) {
      const stop = run.advance(earliest, LAST_AGE, mostCells, allowance)
      if (stop === 'too-large' || stop === 'out-of-work') return undefined
      if (stop === 'glider-caught') return this.#settle(soup, false, allowance)
      if (stop === 'too-old') break
      const objects = this.#objectsOfAsh(run, allowance)
      if (objects) return objects
    }
    return objectsByAnalysis(soup, this.#rule, allowance)
  }

  /** Undefined if the run cannot be shown to be ash yet. */
  #objectsOfAsh(run: SoupRun, allowance: Allowance): Objects {
    const shapes = this.#shapes
    const groups = groupsOfAsh(run, { of: (shape: Shape) => shapes.orbitOf(shape, allowance) }, allowance)
    const apgcodes: string[] = []
    return groups?.every(({ shape }) => shapes.addObjects(shape, apgcodes, allowance)) ? apgcodes : undefined
  }
}

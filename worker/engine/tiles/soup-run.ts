import { type Budget, forEachLeaf, type LifeLikeRule, MIB, type Pattern } from '../../life/index.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE } from '../machine.ts'
import type { TileKernels } from './kernels.ts'

/** The exports of kernels/soup, where each is explained. */
interface SoupKernels extends TileKernels {
  soupOpen(end: number, mayTakeGliders: boolean): void
  soupAdvance(earliest: number, lastAge: number, mostCells: number): number
  soupAge(): number
  soupStep(): number
  soupListIslands(): number
}

/** By the kernel's number for each. */
const STOPS = ['out-of-work', 'repeats', 'too-large', 'too-old', 'glider-caught'] as const
export type Stop = (typeof STOPS)[number]

/** At a cell a generation, a soup's coordinates stay within the 16 bits that the kernel has for each. */
const LAST_SOUP_AGE = 30_000

/** How often `step` may follow `advance`: less than the time between the kernel's samples. */
export const MOST_SOUP_STEPS = 12

/** Some 40,000 tiles. */
const SOUP_BYTES = 16 * MIB

/** The middle of a tile, for 16 x 16 cells. */
const SOUP_CORNER = { x: -34n, y: -34n }

const WORK_PER_SOUP = 2000
const WORK_PER_LOADED_LEAF = 80

/** A small pattern near (0, 0) on tiles, watched for the moment when it may have settled. This ends any earlier run. */
export class SoupRun {
  /** The generation reached. */
  age = 0
  readonly #machine: Machine<SoupKernels>

  /** @param takesGliders Whether escaping gliders are only listed, not run. If so, `glider-caught` can end the run. */
  constructor(soup: Pattern, rule: LifeLikeRule, takesGliders: boolean, budget: Budget) {
    this.#machine = new Machine(rule, SHARED_WORKSPACE)
    budget.record(WORK_PER_SOUP)
    this.#machine.call(budget, (kernels) => {
      kernels.soupOpen(SOUP_BYTES, takesGliders)
      forEachLeaf(soup, SOUP_CORNER, budget, (leaf, x, y) => {
        budget.record(WORK_PER_LOADED_LEAF)
        this.#machine.post(soup.words, leaf)
        if (!kernels.tilesAddLeaf(x, y)) throw outOfMemory()
      })
    })
  }

  /** Runs until the population seems to repeat, at the age `earliest` or later, or until a limit is passed. */
  advance(earliest: number, lastAge: number, mostCells: number, budget: Budget): Stop {
    let stop: Stop = 'out-of-work'
    while (stop === 'out-of-work' && budget.remaining > 0) {
      this.#machine.call(budget, (kernels) => {
        stop = STOPS[kernels.soupAdvance(earliest, Math.min(lastAge, LAST_SOUP_AGE), mostCells)]
        this.age = kernels.soupAge()
      })
    }
    return stop
  }

  /** Advances one generation, and returns the population; or -1 if it could not. */
  step(budget: Budget): number {
    return this.#machine.call(budget, (kernels) => kernels.soupStep())
  }

  /**
   * Straight after `repeats`, visits each island. Its cells are `words` from `start` up to `end`, in reading order, each with
   * its y in the upper 16 bits and its x in the lower.
   */
  forEachIsland(budget: Budget, visit: (words: Uint32Array, start: number, end: number) => void): void {
    const list = this.#machine.call(budget, (kernels) => kernels.soupListIslands())
    if (list === 0) throw outOfMemory()
    const { words } = this.#machine
    for (let at = list >> 2; words[at] !== 0; at += words[at] + 1) visit(words, at + 1, at + 1 + words[at])
  }
}

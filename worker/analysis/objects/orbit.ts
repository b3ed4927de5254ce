import type { Budget, Rule } from '../../life/index.ts'
import { areAlike, keyOf, moved, type Shape, shapeOf, step } from './shape.ts'

/** The whole life of a shape that recurs. */
export interface Orbit {
  /** One for each generation of the period. */
  readonly phases: readonly Shape[]
  /** How far it moves in a period. */
  readonly dx: number
  readonly dy: number
}

/** The longest period that is followed without an engine. */
export const MAX_PERIOD = 4096

/** The most cells, over all phases, that are kept at a time: at most 8 MiB. Each phase also counts as CELLS_PER_PHASE. */
export const MAX_KEPT_CELLS = 2 ** 20
const CELLS_PER_PHASE = 16

export const weightOf = (phase: Shape): number => phase.cells.length + CELLS_PER_PHASE

/** Runs shapes alone on the infinite plane, and each distinct one only once. */
export class Orbits {
  readonly #rule: Rule
  readonly #maxPeriod: number
  readonly #budget: Budget
  readonly #known = new Map<string, Orbit | undefined>()
  #keptCells = 0

  constructor(rule: Rule, maxPeriod: number, budget: Budget) {
    this.#rule = rule
    this.#maxPeriod = Math.min(maxPeriod, MAX_PERIOD)
    this.#budget = budget
  }

  /** The orbit that starts with this shape at (0, 0); undefined if it is not seen to recur. */
  of(shape: Shape): Orbit | undefined {
    const key = keyOf(shape)
    if (!this.#known.has(key)) this.#known.set(key, this.#follow({ ...shape, x: 0, y: 0 }))
    return this.#known.get(key)
  }

  #follow(first: Shape): Orbit | undefined {
    const phases = [first]
    let kept = this.#keptCells + weightOf(first)
    while (phases.length <= this.#maxPeriod && kept <= MAX_KEPT_CELLS) {
      const points = step(phases[phases.length - 1], this.#rule, this.#budget)
      if (points.length === 0) return undefined
      const next = shapeOf(points, this.#budget)
      if (areAlike(next, first)) {
        this.#keptCells = kept
        return { phases, dx: next.x, dy: next.y }
      }
      // Floyd's test: if it equals the phase of half its age, it is in a cycle that the first phase is not part of.
      if (areAlike(next, phases[phases.length >> 1])) return undefined
      phases.push(next)
      kept += weightOf(next)
    }
    return undefined
  }
}

/** The shape so many generations after the first phase, or before it. */
export function phaseAt({ phases, dx, dy }: Orbit, generation: number): Shape {
  const periods = Math.floor(generation / phases.length)
  return moved(phases[generation - periods * phases.length], periods * dx, periods * dy)
}

/** Telling apart the explanations that fit the same outputs, by running them on other boards. */

import { randomStream } from '../random.ts'
import type { Evidence } from './evidence.ts'
import { areEqual, blankBoard, type FlatBoard, mapped } from './flat-board.ts'
import type { Explanation } from './search.ts'
import { generationsRun, isBoard, simulate } from './simulate.ts'

/** Width, height and the share of live cells. The small come first, as they are the easiest to follow by hand. */
const PROBE_SHAPES = [
  [4, 3, 0.5],
  [3, 4, 0.6],
  [5, 4, 0.45],
  [4, 5, 0.5],
  [6, 5, 0.5],
  [5, 6, 0.8],
  [8, 6, 0.4],
  [7, 9, 0.3],
  [11, 9, 0.6],
]

const random = randomStream(1)
const PROBES = PROBE_SHAPES.map(([width, height, share]) =>
  mapped(blankBoard(width, height), () => Number(random() < share)),
)

/** Probing is worth little beside the search, whatever the number of generations. */
const MAX_WORK = 5e7

export interface Rivalry {
  /** Without those that behave just like an earlier one. */
  readonly distinct: readonly Explanation[]
  /** The first board that tells the most of them apart, if any does. */
  readonly tryNext?: FlatBoard
}

/**
 * @param generations The first is the one for `tryNext`. Explanations that differ only at another are rivals too.
 */
export function compareRivals(
  all: readonly Explanation[],
  generations: readonly bigint[],
  evidence: Evidence,
): Rivalry {
  if (all.length < 2) return { distinct: all }
  const budget = evidence.budget.share(MAX_WORK)
  const programs = all.map((explanation) => evidence.programOf(explanation))
  /** For each explanation, the first with which it has agreed on every probe so far. */
  let twins = all.map(() => 0)
  let tryNext: FlatBoard | undefined
  let mostKinds = 1
  for (const count of generations) {
    for (const probe of PROBES) {
      const outputs = programs
        .map((program) => simulate(probe, generationsRun(program, count), program, budget))
        .filter(isBoard)
      // What could not be compared may differ.
      if (outputs.length < all.length) return { distinct: all, tryNext }
      const kinds = outputs.filter((output, i) => outputs.findIndex((other) => areEqual(other, output)) === i).length
      if (count === generations[0] && kinds > mostKinds) [tryNext, mostKinds] = [probe, kinds]
      if (kinds === all.length) return { distinct: all, tryNext }
      twins = outputs.map((output, i) =>
        outputs.findIndex((other, j) => twins[j] === twins[i] && areEqual(other, output)),
      )
    }
  }
  return { distinct: all.filter((_, i) => twins[i] === i), tryNext }
}

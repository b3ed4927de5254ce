/** The family of wrong programs: the sound one, with one or two of these changes. */

import type { Edges } from '../../../life/index.ts'
import type { Program } from '../program.ts'
import { edgeMistakes } from './edges.ts'
import type { Mistake } from './mistake.ts'
import { neighbourMistakes, otherWeights } from './neighbours.ts'
import { outputMistakes } from './output.ts'
import { ruleMistakes } from './rule.ts'
import { updateMistakes } from './updates.ts'

export * from './mistake.ts'
export { otherWeights } from './neighbours.ts'
export { MAX_OTHER_VALUES, notCropped, valueMistakes } from './output.ts'
export { ruleMistake } from './rule.ts'

const byEdges = new Map<Edges, readonly Mistake[]>()

/** A rule that does more than count has no sum of neighbours to get wrong. */
const leavesSumAlone = ({ change }: Mistake): boolean =>
  !change.neighbours && !change.self && (change.leaves ?? []).every((value) => value === 0 || value === 1)

/** Of two that behave alike and are equally rare, the more specific comes first. */
export function mistakesOf(sound: Program, edges: Edges): Mistake[] {
  const underAnyRule = byEdges.get(edges) ?? [
    ...outputMistakes(edges),
    ...updateMistakes(edges),
    ...edgeMistakes(edges),
    ...neighbourMistakes(),
  ]
  byEdges.set(edges, underAnyRule)
  if (sound.table) return underAnyRule.filter(leavesSumAlone)
  return [...underAnyRule, ...ruleMistakes(sound), ...missedNeighbours()]
}

let missed: readonly Mistake[] | undefined

function missedNeighbours(): readonly Mistake[] {
  missed ??= [...otherWeights(1)]
  return missed
}

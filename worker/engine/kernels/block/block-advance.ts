/** Advances the block by the fastest method that the rule allows. */

import { CONWAY, MODULO_EIGHT, MOST_EXCEPTIONS, Rule, TOTALISTIC } from '../rule'
import { Block } from './block'
import { stepByTable, stepNearLife } from './block-by-table'

function advanceTotalistic(generations: i32): void {
  if (Rule.ignoresEights) for (let i = 0; i < generations; i++) Block.stepByCount(MODULO_EIGHT)
  else for (let i = 0; i < generations; i++) Block.stepByCount(TOTALISTIC)
}

export function advanceBlock(generations: i32): void {
  if (Rule.kind === CONWAY) for (let i = 0; i < generations; i++) Block.stepByCount(CONWAY)
  else if (Rule.kind === TOTALISTIC) advanceTotalistic(generations)
  else if (Rule.exceptions <= MOST_EXCEPTIONS) for (let i = 0; i < generations; i++) stepNearLife()
  else for (let i = 0; i < generations; i++) stepByTable()
}

/** The work of one generation of one block. */
export function blockWork(): i32 {
  if (Rule.kind === CONWAY) return 17
  if (Rule.kind === TOTALISTIC) return Rule.ignoresEights ? 38 : 46
  return Rule.exceptions <= MOST_EXCEPTIONS ? 45 + 7 * Rule.exceptions : 180
}

/** The tables that need no file, written from their definitions. Each is built when it is first asked for. */

import { CENTRE, CONWAY, type LifeLikeRule, type TreeRule } from '../../life/index.ts'
import { BIT_OF_DIRECTION } from '../hensel.ts'
import { neighbourhoodOf } from '../spelling.ts'
import { buildTree } from './decision-tree.ts'

export const WIREWORLD = 'WireWorld'

const [EMPTY, HEAD, TAIL, WIRE] = [0, 1, 2, 3]

let builtWireWorld: TreeRule | undefined

/** An electron's head becomes its tail, and its tail wire. Wire beside one or two heads becomes a head. */
export function wireWorld(): TreeRule {
  builtWireWorld ??= {
    name: WIREWORLD,
    states: 4,
    class: 'tree',
    colours: [0x303030, 0x0080ff, 0xffffff, 0xff8000],
    tree: buildTree({
      states: 4,
      neighbours: 8,
      start: 0,
      afterNeighbour: (heads, state) => heads + Number(state === HEAD),
      nextState: (heads, centre) => [EMPTY, TAIL, WIRE, heads === 1 || heads === 2 ? HEAD : WIRE][centre],
    }),
  }
  return builtWireWorld
}

/** History's states. The odd ones are alive, and 5 is a marked cell that has been so from the start. */
const [ON, WAS_ON, MARKED_ON, MARKED_OFF, WALL] = [1, 2, 3, 4, 6]
/** A flag above the nine bits of a neighbourhood. */
const BESIDE_WALL = 512

const HISTORY_RULES = new WeakMap<LifeLikeRule, TreeRule>()

/** A two-state rule that keeps a trace of where cells have lived. A wall kills the live cells beside it, but stops no birth. */
export function historyRuleOf(base: LifeLikeRule): TreeRule {
  const known = HISTORY_RULES.get(base)
  if (known) return known
  const { mask } = neighbourhoodOf(base.name)
  const tree = buildTree({
    states: 7,
    neighbours: 8,
    start: 0,
    afterNeighbour(seen, state, direction) {
      const bit = BIT_OF_DIRECTION[direction] & mask
      return bit !== 0 && state === WALL ? seen | BESIDE_WALL : seen | (state & 1 ? bit : 0)
    },
    nextState(seen, centre) {
      if (centre === WALL) return WALL
      const isMarked = centre >= MARKED_ON
      if (centre % 2 === 0) return base.table[seen & ~BESIDE_WALL] ? (isMarked ? MARKED_ON : ON) : centre
      if (seen < BESIDE_WALL && base.table[seen | CENTRE]) return centre
      return isMarked ? MARKED_OFF : WAS_ON
    },
  })
  const rule: TreeRule = {
    name: `${base.name === CONWAY.name ? 'Life' : base.name}History`,
    states: 7,
    class: 'tree',
    colours: [0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060],
    tree,
  }
  HISTORY_RULES.set(base, rule)
  return rule
}

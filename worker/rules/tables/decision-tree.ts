/** Building a reduced decision tree from a function that reads a neighbourhood one cell at a time. */

import { type DecisionTree, MIB } from '../../life/index.ts'
import { Nodes } from './nodes.ts'

/** The most that a rule's tree may take, at four bytes an entry. The engines copy it into their memory. */
export const MAX_TREE_BYTES = 2 * MIB

export type Direction = 'N' | 'NE' | 'E' | 'SE' | 'S' | 'SW' | 'W' | 'NW'

/** The order in which a tree of eight neighbours asks for them. */
export const TREE_ORDER: readonly Direction[] = ['NW', 'NE', 'SW', 'SE', 'N', 'W', 'E', 'S']

/** A rule as a reader of cells. `seen` stands for all that matters about the cells that it has read so far. */
export interface CellReader {
  readonly states: number
  readonly neighbours: 4 | 8
  readonly start: number
  afterNeighbour(seen: number, state: number, direction: Direction): number
  nextState(seen: number, centre: number): number
}

/**
 * The reader is asked once for each state after each distinct `seen`. Equal functions give equal trees.
 * @throws TooLargeError
 */
export function buildTree(reader: CellReader): DecisionTree {
  const { states, neighbours } = reader
  const directions = TREE_ORDER.slice(-neighbours)
  const nodes = new Nodes(states, MAX_TREE_BYTES)
  const levels = Array.from({ length: neighbours + 1 }, () => ({
    node: new Uint32Array(states),
    built: new Map<number, number>(),
  }))
  const build = (seen: number, depth: number): number => {
    const { node, built } = levels[depth]
    let offset = built.get(seen)
    if (offset !== undefined) return offset
    for (let state = 0; state < states; state++) {
      node[state] =
        depth === neighbours
          ? reader.nextState(seen, state)
          : build(reader.afterNeighbour(seen, state, directions[depth]), depth + 1)
    }
    offset = nodes.add(node, depth)
    built.set(seen, offset)
    return offset
  }
  const root = build(reader.start, 0)
  return { neighbours, entries: nodes.entries.slice(0, nodes.length), root }
}

/** The @TREE section: three settings, and then a line for each node, children first. */

import { MAX_STATES, quote, type TreeRule } from '../../life/index.ts'
import { buildTree, MAX_TREE_BYTES } from './decision-tree.ts'
import { COMPILING, type Section } from './section.ts'

const SETTING = /^num_(states|neighbors|nodes)\s*=\s*(.*)$/
const MAX_ENTRIES = MAX_TREE_BYTES / Uint32Array.BYTES_PER_ELEMENT
const WORK_PER_ENTRY = 150

export function readTree(section: Section): Pick<TreeRule, 'states' | 'tree'> {
  const settings = { states: 0, neighbors: 0, nodes: 0 }
  let entries: Uint32Array | undefined
  /** As the file counts: 1 for a node that asks for the centre. */
  const heights: number[] = []
  for (const line of section) {
    const setting = entries ? null : SETTING.exec(line)
    if (setting) {
      const [, key, value] = setting
      if (key === 'states') settings.states = section.integer(value, 2, MAX_STATES, 'num_states')
      else if (key === 'nodes') settings.nodes = section.integer(value, 1, MAX_ENTRIES, 'num_nodes')
      else if (value === '4' || value === '8') settings.neighbors = Number(value)
      else throw section.fault(`num_neighbors is 4 or 8, not ${quote(value)}.`)
      continue
    }
    const { states, neighbors, nodes } = settings
    if (!states || !neighbors || !nodes) {
      throw section.fault(`Give num_states, num_neighbors and num_nodes before ${quote(line)}.`)
    }
    if (nodes * states > MAX_ENTRIES) {
      throw section.tooLarge(`A tree may have ${MAX_ENTRIES} entries, not ${nodes} nodes of ${states}.`, MAX_ENTRIES)
    }
    entries ??= new Uint32Array(nodes * states)
    if (heights.length === nodes) throw section.fault(`num_nodes is ${nodes}, but here is one more. Correct it.`)
    const words = line.split(/\s+/)
    if (words.length !== states + 1) {
      throw section.fault(`A node is its depth and ${states} entries, but this line has ${words.length} numbers.`)
    }
    const height = section.integer(words[0], 1, heights.length > 0 ? neighbors + 1 : 1, "This node's depth")
    for (let state = 0; state < states; state++) {
      const word = words[state + 1]
      const entry =
        height === 1
          ? section.integer(word, 0, states - 1, 'A state')
          : section.integer(word, 0, heights.length - 1, 'An earlier node')
      if (height > 1 && heights[entry] !== height - 1) {
        throw section.fault(`Node ${entry} has depth ${heights[entry]}, so it cannot follow one of depth ${height}.`)
      }
      entries[heights.length * states + state] = entry
    }
    heights.push(height)
  }

  const { states, neighbors, nodes } = settings
  if (!entries || heights.length < nodes) {
    throw section.fault(`The tree ends after ${heights.length} nodes. Give as many as num_nodes says.`)
  }
  if (heights.at(-1) !== neighbors + 1) throw section.fault(`The last node is the root, of depth ${neighbors + 1}.`)
  section.budget.spend(entries.length * WORK_PER_ENTRY, COMPILING)
  const follow = (node: number, state: number): number => entries[node * states + state]
  const neighbours = neighbors === 4 ? 4 : 8
  return {
    states,
    tree: buildTree({ states, neighbours, start: nodes - 1, afterNeighbour: follow, nextState: follow }),
  }
}

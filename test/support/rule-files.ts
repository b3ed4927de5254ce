/** The texts of .rule files. */

import { seededRandom } from './cells.ts'

/** Its first line of variables or transitions is line 6. */
export const tableOf = (states, neighbourhood, symmetry, lines) =>
  `@RULE Made\n@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}\n${lines.join('\n')}\n`

/** A cell lives if an odd number of its four neighbours do. The nodes are lines 6 to 14. */
export const COUNTING_TREE =
  '@RULE Odd\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n' +
  '1 0 0\n1 1 1\n2 0 1\n2 1 0\n3 2 3\n3 3 2\n4 4 5\n4 5 4\n5 6 7\n'

/** Transitions that overlap in every way, so that the tree grows fast with their number. */
export function intricateTable(states, transitions, symmetry = 'none') {
  const random = seededRandom(states)
  const half = () => [1, ...Array.from({ length: states }, (_, state) => state).filter(() => random() < 0.5)]
  const names = [...'abcdefgh']
  const lines = Array.from({ length: transitions }, (_, i) => [
    ...names.map((name) => `var ${name}={${half()}}`),
    `0,${names},${1 + (i % (states - 1))}`,
  ])
  return tableOf(states, 'Moore', symmetry, lines.flat())
}

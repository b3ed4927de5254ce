/** The worst .rule files, and analyses without objects, for the budget and memory benchmarks. */

import { MAX_RULE_FILE_LENGTH } from '../../worker/rules/index.ts'
import { seededRandom } from '../support/cells.ts'
import { intricateTable, tableOf } from '../support/rule-files.ts'

const ALL = `var a={${Array.from({ length: 256 }, (_, state) => state)}}`

/** `head`, and then as many lines as fit. Each line end takes two bytes in JSON. */
const filled = (head, line) => (room) => {
  const [lines, random] = [[], seededRandom(1970)]
  for (let left = Math.min(room, MAX_RULE_FILE_LENGTH) - head.length - 200; ; ) {
    const next = line((states) => Math.floor(random() * states))
    left -= next.length + 2
    if (left < 0) return head + lines.join('\n')
    lines.push(next)
  }
}

const transition = (states, entries, separator) => (pick) =>
  Array.from({ length: entries }, () => pick(states)).join(separator)

/** Nodes of 256 states that all differ, under one root. */
function wideTree(room) {
  const random = seededRandom(1970)
  const count = Math.min(256, Math.floor(room / 4200))
  const node = (depth, entry) => `${depth} ${Array.from({ length: 256 }, entry).join(' ')}`
  const nodes = Array.from({ length: 4 * count + 1 }, (_, i) => {
    const depth = Math.floor(i / count) + 1
    return node(depth, () => Math.floor(depth === 1 ? random() * 256 : (depth - 2 + random()) * count))
  })
  return `@RULE Wide\n@TREE\nnum_states=256\nnum_neighbors=4\nnum_nodes=${nodes.length}\n${nodes.join('\n')}`
}

const FILES = [
  ['blank lines', filled(tableOf(2, 'Moore', 'none', []), () => '')],
  ['short transitions', filled(tableOf(10, 'vonNeumann', 'rotate4reflect', []), transition(10, 6, ''))],
  ['sixteen images', filled(tableOf(4, 'Moore', 'rotate8reflect', []), transition(4, 10, ''))],
  ['permutations', filled(tableOf(9, 'Moore', 'permute', []), transition(9, 10, ''))],
  ['overlapping variables', () => intricateTable(12, 60)],
  ['overlapping permutations', () => intricateTable(64, 4, 'permute')],
  ['bound variables', () => tableOf(256, 'vonNeumann', 'rotate4', [ALL, 'var b={a}', 'a,b,b,1,a,b'])],
  ['many cases', filled(tableOf(256, 'oneDimensional', 'none', [ALL]), () => 'a,1,1,a')],
  ['wide variables', filled(tableOf(256, 'Moore', 'none', [ALL]), () => `var b={${'a,'.repeat(1000)}}`)],
  ['gradients', filled(`${tableOf(256, 'Moore', 'none', [])}@COLORS\n`, () => '0 0 0 9 9 9')],
  ['a wide tree', (room) => wideTree(Math.min(room, MAX_RULE_FILE_LENGTH))],
]

export const AWKWARD_RULE_FILES = FILES.map(([name, make]) => ({
  name: `rule file: ${name}`,
  query: 'format=none',
  make: (room = MAX_RULE_FILE_LENGTH) => JSON.stringify({ board: [[1]], ruleFile: make(room) }),
}))

export const LARGEST_RULE_FILES = AWKWARD_RULE_FILES.filter(({ name }) => /short|overlapping|tree/.test(name))

export const ANALYSES_AS_A_WHOLE = [
  ['Generations', 'soup=a&rule=/2/3'],
  ['Larger than Life', 'soup=a&rule=Waffle'],
  ['a torus', 'soup=a&soupSize=64,64&rule=345/2/4:T64,64'],
  ['a tube', 'pattern=r-pentomino&rule=B2/S:T0,16'],
  ['a background', 'soup=a&rule=B0123/S'],
].map(([name, query]) => ({ name: `analyze as a whole: ${name}`, path: 'analyze', query: `details=true&${query}` }))

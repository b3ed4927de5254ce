/**
 * The benchmarks' rows for long runs with many states, where tiles and HashLife take turns. See awkward-requests.ts and
 * largest-bodies.ts for their fields.
 */

import { seededRandom } from '../support/cells.ts'

const FAR = 'generations=1e9'

/** A .rule file with `width` nodes to a level and no order at all, under which any soup grows for ever. */
function randomRuleFile(states, neighbours, width) {
  const random = seededRandom(1970)
  const lines = []
  for (let depth = 1; depth <= neighbours + 1; depth++) {
    const [first, choices] = depth === 1 ? [0, states] : [(depth - 2) * width, width]
    for (let node = 0; node < (depth > neighbours ? 1 : width); node++) {
      const entry = (_, state) => first + (node + state === 0 ? 0 : Math.floor(random() * choices))
      lines.push(`${depth} ${Array.from({ length: states }, entry).join(' ')}`)
    }
  }
  const settings = `num_states=${states}\nnum_neighbors=${neighbours}\nnum_nodes=${lines.length}`
  return `@RULE Hostile\n@TREE\n${settings}\n${lines.join('\n')}\n`
}

/** As large as a file may be, or as half the room allows. */
const largestRuleFile = (room) => randomRuleFile(256, 8, Math.floor(Math.min(2 ** 20, room / 2) / 8400))

/** The same number of states, under which nothing ever changes. */
const STILL = '@RULE Hostile\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n1,2,3,4,5,1\n'

const letters = (state) =>
  (state > 24 ? String.fromCharCode(111 + Math.floor((state - 1) / 24)) : '') +
  String.fromCharCode(65 + ((state - 1) % 24))

function soup(side, states) {
  const random = seededRandom(1970)
  const row = () => Array.from({ length: side }, () => letters(1 + Math.floor(random() * (states - 1)))).join('')
  return `x = 0, y = 0, rule = Hostile\n${Array.from({ length: side }, row).join('$\n')}!\n`
}

/** Macrocell with `width` distinct nodes at each level, joined at random. Every cell is alive, so only the states differ. */
function tangle(width, levels) {
  const random = seededRandom(1970)
  const lines = ['[M2]', '#R Hostile']
  let [first, choices] = [1, 255]
  for (let level = 1; level <= levels; level++) {
    const count = Math.min(width, 4 ** (levels - level))
    // The reader wants every node used, so each is picked once before any is picked at random.
    const child = (turn) => first + (turn < choices ? turn : Math.floor(random() * choices))
    for (let i = 0; i < count; i++) lines.push([level, ...[0, 1, 2, 3].map((k) => child(k * count + i))].join(' '))
    first = level === 1 ? 1 : first + choices
    choices = count
  }
  return `${lines.join('\n')}\n`
}

const row = (name, query, make) => ({ name: `run with states: ${name}`, query, make })

export const AWKWARD_STATE_RUNS = [
  row('chaos in 3 states', `${FAR}&format=none`, () => soup(40, 3) + randomRuleFile(3, 8, 20)),
  row('chaos of four neighbours', `${FAR}&format=none`, () => soup(40, 9) + randomRuleFile(9, 4, 50)),
  row('the largest tree', `${FAR}&format=none`, (room) => soup(40, 256) + largestRuleFile(room)),
  row('the largest tree, in part', `${FAR}&partial=true&format=none`, (room) => soup(40, 256) + largestRuleFile(room)),
  ...['23/2/3', '23/12/3', '1/12/2', '12/12/200'].flatMap((rule) =>
    ['none', 'rle'].map((format) =>
      row(`${rule} explodes, in part, as ${format}`, `${FAR}&partial=true&format=${format}&pattern=acorn&rule=${rule}`),
    ),
  ),
  ...['23/2/3', '1/12/2'].map((rule) => ({
    ...row(`${rule} explodes, in frames`, `count=1000&step=16&format=none&resume=true&pattern=acorn&rule=${rule}`),
    path: 'frames',
  })),
  row('passes on a torus', `${FAR}&partial=true&format=none&soup=a&rule=3458/28/6:T200,200`),
  row('a deep tangle', 'generations=2^200&partial=true&format=none', (room) => {
    return tangle(Math.min(100, Math.floor(room / 8000)), 250) + STILL
  }),
]

export const LARGEST_STATE_RUNS = [
  row('a large soup at rest', `${FAR}&format=macrocell`, () => soup(2400, 256) + STILL),
  row('the largest tree, in part', `${FAR}&partial=true`, () => soup(1500, 256) + largestRuleFile(2 ** 24)),
  row('a wide tangle', `${FAR}&partial=true&format=macrocell`, () => tangle(12_000, 13) + STILL),
]

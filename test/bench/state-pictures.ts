/** The rows of the budget and memory benchmarks for pictures and jobs with states. */

import { seededRandom } from '../support/cells.ts'

const LETTERS = 24

const codeOf = (state) =>
  (state > LETTERS ? String.fromCharCode(111 + Math.floor((state - 1) / LETTERS)) : '') +
  String.fromCharCode(65 + ((state - 1) % LETTERS))

/** Every cell is alive, and seldom in its neighbour's state. */
function noise(side, states) {
  const random = seededRandom(1970)
  const row = () => Array.from({ length: side }, () => codeOf(1 + Math.floor(random() * (states - 1)))).join('')
  return `x = 0, y = 0, rule = 345/2/${states}\n${Array.from({ length: side }, row).join('$\n')}!`
}

const largestNoise =
  (states, mostSide = 2048) =>
  (room) =>
    noise(Math.min(mostSide, Math.floor(Math.sqrt(room / 2)) - 4), states)

export const AWKWARD_STATE_PICTURES = [
  ...['render.svg', 'render.png', 'render.gif', 'strip.svg', 'strip.png'].flatMap((path) => [
    [path, '3 states', 'edges=wrap&size=2048', largestNoise(3)],
    [path, '256 states', 'edges=wrap&size=2048', largestNoise(256)],
    [path, 'a small soup of 256 states', 'edges=wrap&size=256', () => noise(40, 256)],
  ]),
  ['render.gif', '1,000 frames of 256 states', 'edges=wrap&size=256&count=1000', () => noise(256, 256)],
  ['render.gif', 'a search for a loop in 256 states', 'size=64', largestNoise(256, 400)],
].map(([path, name, query, make]) => ({ name: `colours: ${path}, ${name}`, path, query, make }))

export const LARGEST_STATE_PICTURES = [
  ...['svg', 'png', 'gif'].map((type) => ({
    name: `colours: ${type} of 256 states`,
    path: `render.${type}`,
    query: 'edges=wrap&size=2048&start=1',
    make: () => noise(2048, 256),
  })),
  { name: 'job: 256 states', isJob: true, query: '', make: () => noise(2800, 256) },
]

/** The benchmarks' rows for checking a whole run. See awkward-requests.ts and largest-bodies.ts for their fields. */

import { seededRandom } from '../support/cells.ts'

function soup(side, random) {
  return Array.from({ length: side }, () => Array.from({ length: side }, () => Number(random() < 0.375)))
}

/** Outputs that no mistake explains, so that the whole family is tried. */
function wrongCases(count, side, generations = 1) {
  const random = seededRandom(1970)
  const cases = Array.from({ length: count }, () => ({
    board: soup(side, random),
    generations,
    actual: soup(side, random),
  }))
  return JSON.stringify({ cases })
}

const printed = (row, rows) => JSON.stringify({ board: [[1]], actual: row.repeat(rows) })

export const AWKWARD_CHECKS = [
  ['the most cases', 'edges=dead', (room) => wrongCases(Math.min(2000, room >> 9), 3)],
  ['a run with no cause', 'edges=dead', () => wrongCases(40, 12)],
  ['a run with no cause, on a torus', 'edges=wrap', () => wrongCases(20, 8, 4)],
  ['a run with no cause, unbounded', 'edges=infinite', () => wrongCases(10, 8, 20)],
  ['a run of long cases', 'edges=infinite', () => wrongCases(3, 3, 1500)],
  ['a picture with blanks', 'edges=dead', (room) => printed(`${'██  '.repeat(50)}\n`, Math.min(2500, room >> 10))],
].map(([name, query, make]) => ({ name: `check: ${name}`, path: 'check', query, make }))

export const LARGEST_CHECKS = [
  { name: 'check: the most cases', path: 'check', query: 'edges=infinite', make: () => wrongCases(2000, 16) },
  { name: 'check: the largest cases', path: 'check', query: 'edges=dead', make: () => wrongCases(2, 512) },
]

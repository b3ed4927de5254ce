import { BOUNDED } from './bounded.ts'
import { INFINITE, TORUS } from './generations.ts'

const isBoard = (rows) => rows.every((row) => row.length === rows[0].length && row.every(Number.isFinite))

/** The cases with the program's outputs. Like a test runner, it leaves out those on which the program crashes. */
function runOn(source, cases) {
  const solve = new Function('board', 'generations', source)
  return cases.flatMap(({ board, generations }) => {
    try {
      const actual = solve(structuredClone(board), generations)
      return isBoard(actual) ? [{ board, generations, actual }] : []
    } catch {
      return []
    }
  })
}

export const SOLUTIONS = [
  ['bounded', 'dead', BOUNDED],
  ['infinite', 'infinite', INFINITE],
  ['torus', 'wrap', TORUS],
].flatMap(([exercise, edges, rows]) =>
  rows.map(([ids, slip, source, words = '']) => ({
    exercise,
    edges,
    ids: ids.split(' ').filter(Boolean),
    slip,
    words,
    run: (cases) => runOn(source, cases),
  })),
)

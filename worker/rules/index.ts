/** Rules and grids as text. */

export { formatGrid, parseGrid } from './grid-notation.ts'
export { parseRule } from './notation.ts'

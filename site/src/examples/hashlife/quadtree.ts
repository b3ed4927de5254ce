import type { Board } from '../rules.ts'

/** A square of side 2 ** level. It never changes, once made. */
export interface Square {
  readonly id: number
  readonly level: number
  readonly population: bigint
  readonly nw: Square
  readonly ne: Square
  readonly sw: Square
  readonly se: Square
}

// Single cells have no quarters, and nothing asks for them.
export const DEAD = { id: 0, level: 0, population: 0n } as Square
export const ALIVE = { id: 1, level: 0, population: 1n } as Square

export const squares = new Map<string, Square>()

/** The one square with these four quarters. */
export function join(nw: Square, ne: Square, sw: Square, se: Square) {
  const key = `${nw.id} ${ne.id} ${sw.id} ${se.id}`
  let square = squares.get(key)
  if (!square) {
    const id = squares.size + 2 // 0 and 1 are the two single cells.
    let population = nw.population + ne.population
    population += sw.population + se.population
    square = { id, level: nw.level + 1, population, nw, ne, sw, se }
    squares.set(key, square)
  }
  return square
}

/** A square of dead cells. */
export function empty(level: number): Square {
  if (level === 0) return DEAD
  const quarter = empty(level - 1)
  return join(quarter, quarter, quarter, quarter)
}

/** The square that starts at board[y][x]. Past the board it is dead. */
export function fromBoard(board: Board, level: number, x = 0, y = 0): Square {
  if (level === 0) return board[y]?.[x] === 1 ? ALIVE : DEAD
  const half = 2 ** (level - 1)
  const nw = fromBoard(board, level - 1, x, y)
  const ne = fromBoard(board, level - 1, x + half, y)
  const sw = fromBoard(board, level - 1, x, y + half)
  const se = fromBoard(board, level - 1, x + half, y + half)
  return join(nw, ne, sw, se)
}

export function toBoard(square: Square): Board {
  if (square.level === 0) return [[square === ALIVE ? 1 : 0]]
  const beside = (west: Square, east: Square) => {
    const right = toBoard(east)
    return toBoard(west).map((row, y) => [...row, ...right[y]])
  }
  return [...beside(square.nw, square.ne), ...beside(square.sw, square.se)]
}

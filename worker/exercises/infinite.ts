/** The Codewars kata "Conway's Game of Life - Unlimited Edition": any generation, in a universe with no edge. */

import { evolve } from '../engine/index.ts'
import { type Budget, CONWAY, INFINITE } from '../life/index.ts'
import { type Board, boardOfPattern, patternOfBoard, type ReadonlyBoard } from './board.ts'

/** The board after some generations on the infinite plane, cropped to its live cells; `[[]]` if there are none. */
export function getGeneration(cells: ReadonlyBoard, generations: number | bigint, budget: Budget): Board {
  const start = { pattern: patternOfBoard(cells, budget), rule: CONWAY, grid: INFINITE, generation: 0n }
  const { pattern } = evolve(start, BigInt(generations), budget)
  return boardOfPattern(pattern, pattern.bounds, budget)
}

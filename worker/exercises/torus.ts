/** The torus exercise: any generation of a board whose opposite edges are joined. */

import { evolve } from '../engine/index.ts'
import { place } from '../formats/index.ts'
import { bareSource } from '../formats/source.ts'
import type { Budget } from '../life/index.ts'
import { type Board, boardOfPattern, patternOfBoard } from './board.ts'

/** A new board of the same size, which is at least 1 x 1. */
export function advanceTorus(board: Board, generations: number, budget: Budget): Board {
  const size = { width: board[0].length, height: board.length }
  const start = place({ ...bareSource('board', patternOfBoard(board, budget)), size }, { edges: 'wrap' })
  const { pattern } = evolve(start, BigInt(generations), budget)
  return boardOfPattern(pattern, { x: 0n, y: 0n, width: BigInt(size.width), height: BigInt(size.height) }, budget)
}

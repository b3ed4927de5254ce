import { type Box, type Budget, boxOf, type Edges, isFiniteGrid, type Universe } from '../../life/index.ts'
import { type FlatBoard, fitsCheck, flatBoardOfPattern } from './flat-board.ts'

/** A learner's task, their answer and the right one. */
export interface Attempt {
  readonly board: FlatBoard
  readonly generations: bigint
  readonly edges: Edges
  readonly actual: FlatBoard
  readonly expected: FlatBoard
  /** The right answer, and the generation before it; there is none before generation 0. */
  readonly end: Universe
  readonly previous: Universe | undefined
}

/** What a board of a universe shows: a finite grid whole, else the live cells. */
export const frameOf = ({ pattern, grid }: Universe): Box | null => (isFiniteGrid(grid) ? boxOf(grid) : pattern.bounds)

/** A universe as a right program returns it; undefined if that is too large to check. */
export function flatBoardOf(universe: Universe, budget: Budget): FlatBoard | undefined {
  const box = frameOf(universe)
  if (box && !fitsCheck(Number(box.width), Number(box.height))) return undefined
  return flatBoardOfPattern(universe.pattern, box, budget)
}

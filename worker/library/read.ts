import type { ReadonlyBoard } from '../exercises/board.ts'
import type { PlaceOptions, Warning } from '../formats/index.ts'
import { bareSource, type Source } from '../formats/source.ts'
import { Budget, InvalidRequestError, type Universe } from '../life/index.ts'
import type { CellField, Context } from '../operations/operation.ts'
import * as operations from '../operations/pattern-operation.ts'
import { checkFields, contextOf, type Integer, LibraryArguments } from './arguments.ts'
import { checkCellArray, checkSide, checkStates, isByteArray, patternOfCells } from './cell-array.ts'
import type { PartInput, SoupInput } from './sources.ts'

export type { Warning }

type PointList = readonly (readonly (number | bigint)[])[]

/**
 * The API's own fields: the cells in exactly one of five ways, then the rule and the grid. A board may also be a byte
 * for each cell, row after row. `width` and `height` are then its own size, which a grid takes unless `grid` says more.
 */
export type UniverseInput = PlaceOptions &
  (
    | { readonly board: ReadonlyBoard }
    | { readonly board: Uint8Array; readonly width: number; readonly height: number }
    | { readonly board: ReadonlyBoard[number]; readonly width: number; readonly height: number }
    | { readonly points: PointList }
    | { readonly parts: readonly PartInput[] }
    | SoupInput
    | { readonly pattern: string | Uint8Array }
  )

/** For a board that is a Uint8Array. */
class FlatBoardArguments extends LibraryArguments {
  override has(name: string): boolean {
    return name !== 'width' && name !== 'height' && super.has(name)
  }

  override source(_: CellField, { budget }: Context): Source {
    const { board, ...sides } = this.fields as { board: Uint8Array; width: Integer; height: Integer }
    const [width, height] = (['width', 'height'] as const).map((side) => {
      if (super.has(side)) return checkSide(sides[side], side)
      throw new InvalidRequestError(`board is a Uint8Array, which has no rows of its own. Give its ${side}.`, side)
    })
    checkCellArray(board, width, height, 'board')
    checkStates(board, 'board')
    return { ...bareSource('board', patternOfCells(board, width, budget)), size: { width, height } }
  }
}

/** As `readUniverse`, and says too where the input was read but may not be what was meant. */
export function readWithWarnings(
  input: UniverseInput,
  budget: Budget = new Budget(),
): { universe: Universe; warnings: readonly Warning[] } {
  const Arguments = isByteArray(checkFields(input, 'input').board) ? FlatBoardArguments : LibraryArguments
  const given = new Arguments(input, operations.UniverseFields, 'input')
  const { universe, warnings = [] } = operations.readUniverse(given, contextOf(budget))
  return { universe, warnings }
}

/**
 * A universe: cells with their rule, grid and generation. `pattern` is a file in any format, as text or as bytes,
 * which may be gzipped, or a name from the library.
 *
 * @example readUniverse({ pattern: 'bo$2bo$3o!', edges: 'wrap', width: 8, height: 8 })
 */
export function readUniverse(input: UniverseInput, budget: Budget = new Budget()): Universe {
  return readWithWarnings(input, budget).universe
}

import type { ReadonlyBoard } from '../exercises/board.ts'
import type { PlaceOptions, Warning } from '../formats/index.ts'
import { Budget, type Universe } from '../life/index.ts'
import * as operations from '../operations/pattern-operation.ts'
import { checkFields, contextOf, LibraryArguments } from './arguments.ts'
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

/** Once cells are given in one way, the other ways are of no use; nor is a soup's shape without a soup. */
function unusedFields(input: UniverseInput): string[] {
  const fields = checkFields(input, 'input')
  const source = operations.SOURCE_FIELDS.find((name) => fields[name] !== undefined && fields[name] !== null)
  if (!source) return []
  return ['integers', ...operations.SOURCE_FIELDS, ...(source === 'soup' ? [] : operations.SOUP_SHAPE_FIELDS)]
}

/** As `readUniverse`, and says too where the input was read but may not be what was meant. */
export function readWithWarnings(
  input: UniverseInput,
  budget: Budget = new Budget(),
): { universe: Universe; warnings: readonly Warning[] } {
  const given = new LibraryArguments(input, operations.UniverseFields, 'input', unusedFields(input))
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

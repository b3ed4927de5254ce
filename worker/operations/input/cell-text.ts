/** The cells in a field that comes as text. */

import { isFlatList, readFlatBoard } from '../../formats/boards/flat.ts'
import { readBoard, readPattern, readPoints, type Source } from '../../formats/index.ts'
import type { CellOptions } from '../../formats/source.ts'
import { type Budget, InvalidPatternError, InvalidRequestError } from '../../life/index.ts'
import { readPatternOrName } from '../../patterns/index.ts'
import type { CellField } from '../operation.ts'

/** Outside JSON, a board may also be as another language prints it. If it is neither, the fault is told as JSON's. */
function readLooseBoard(text: Uint8Array, states: number, budget: Budget): Source {
  try {
    return readBoard(text, budget, states)
  } catch (fault) {
    if (!(fault instanceof InvalidRequestError)) throw fault
    try {
      const source = readPattern(text, budget, states)
      if (source.kind === 'board') return source
    } catch (error) {
      if (!(error instanceof InvalidPatternError)) throw error
    }
    throw fault
  }
}

/** Reads bytes that `decode` has prepared. `isJson` says that they were a value in a JSON document. */
export function readCellText(
  name: CellField,
  text: Uint8Array,
  isJson: boolean,
  options: CellOptions,
  budget: Budget,
): Source {
  const { width, height, states = 2 } = options
  // A file that is a bare list is a board too.
  const mayBeFlat = name === 'board' || (name === 'pattern' && (width ?? height) !== undefined)
  if (mayBeFlat && isFlatList(text)) return readFlatBoard(text, options, budget)
  if (name === 'pattern') return readPatternOrName(text, budget, states)
  if (name === 'points') return readPoints(text, budget, states)
  return isJson ? readBoard(text, budget, states) : readLooseBoard(text, states, budget)
}

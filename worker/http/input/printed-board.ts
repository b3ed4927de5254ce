/** From one of a check's fields to the board that it holds. */

import { type FlatBoard, readPrintedBoard } from '../../exercises/check/index.ts'
import { OPEN_BRACKET } from '../../formats/text/bytes.ts'
import { type Budget, InvalidRequestError, quote } from '../../life/index.ts'
import { release, unpack } from './body.ts'
import { textAt } from './bytes.ts'
import type { Fields } from './fields.ts'
import { isJsonString, unquote } from './json.ts'

const MEANINGS = { board: 'the board that your program was given', actual: 'the board that your program returned' }

const FORMS = 'as an array of rows or as the text that it prints'

export function readBoardField(fields: Fields, name: keyof typeof MEANINGS, limit: number, budget: Budget): FlatBoard {
  const field = fields.get(name)
  if (!field) throw new InvalidRequestError(`${name} is missing. Send ${MEANINGS[name]}, ${FORMS}.`, name)
  const { value, isJson } = field
  const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value
  const isText = isJson && isJsonString(bytes)
  if (isJson && !isText && bytes[0] !== OPEN_BRACKET) {
    throw new InvalidRequestError(`${name} is ${quote(textAt(bytes, 0, 64))}. Send ${MEANINGS[name]}, ${FORMS}.`, name)
  }
  const text = unpack(isText ? unquote(bytes) : bytes, limit, budget)
  try {
    return readPrintedBoard(text, name, budget)
  } finally {
    // The body itself still holds the other board.
    if (text.buffer !== bytes.buffer) release(text)
  }
}

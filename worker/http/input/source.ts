/** From a request's fields to the cells that they hold. */

import { readBoard, readPattern, readPoints, type Source } from '../../formats/index.ts'
import { type Budget, InvalidPatternError, InvalidRequestError } from '../../life/index.ts'
import { readPatternOrName } from '../../patterns/index.ts'
import { release, unpack } from './body.ts'
import type { Field, Fields } from './fields.ts'
import { isJsonString, unquote } from './json.ts'

const CELL_FIELDS = ['board', 'points', 'pattern']

const encoder = new TextEncoder()

function bytesOf({ name, value, isJson }: Field): Uint8Array {
  if (typeof value === 'string') return encoder.encode(value)
  if (!isJson || name !== 'pattern') return value
  if (isJsonString(value)) return unquote(value)
  throw new InvalidRequestError('pattern must be text. Send an array of rows as board, or of [x, y] as points.', name)
}

/** Outside JSON, a board may also be as another language prints it. If it is neither, the fault is told as JSON's. */
function readLooseBoard(text: Uint8Array, budget: Budget): Source {
  try {
    return readBoard(text, budget)
  } catch (fault) {
    if (!(fault instanceof InvalidRequestError)) throw fault
    try {
      const source = readPattern(text, budget)
      if (source.kind === 'board') return source
    } catch (error) {
      if (!(error instanceof InvalidPatternError)) throw error
    }
    throw fault
  }
}

function readerOf({ name, isJson }: Field): (text: Uint8Array, budget: Budget) => Source {
  if (name === 'board') return isJson ? readBoard : readLooseBoard
  return name === 'points' ? readPoints : readPatternOrName
}

export function readSource(fields: Fields, limit: number, budget: Budget): Source {
  const given = CELL_FIELDS.filter((name) => fields.has(name))
  const field = given.length === 1 ? fields.get(given[0]) : undefined
  if (!field) {
    const fault = given.length === 0 ? 'no cells' : given.join(' and ')
    throw new InvalidRequestError(
      `The request has ${fault}. Give exactly one of board, points and pattern, or send a pattern file as the body.`,
    )
  }
  const bytes = bytesOf(field)
  const text = field.isUpload ? unpack(bytes, limit, budget) : bytes
  // The form around a packed file is of no more use, and the reader needs its room.
  if (text.buffer !== bytes.buffer) release(bytes)
  try {
    return readerOf(field)(text, budget)
  } finally {
    release(text)
  }
}

/** From a request to its fields, in whichever way they were sent. */

import { hasPreamble } from '../../formats/index.ts'
import { CLOSE_BRACKET, OPEN_BRACKET } from '../../formats/text/bytes.ts'
import type { Budget } from '../../life/index.ts'
import { discountWork } from '../../memory/in-flight.ts'
import { readBody, release, unpack } from './body.ts'
import { skipSpace } from './bytes.ts'
import { type Field, type FieldNames, type Fields, queryFields } from './fields.ts'
import { isJsonNull, isJsonObject, jsonFields } from './json.ts'
import { isMultipart, multipartFields } from './multipart.ts'
import { isUrlEncoded, urlEncodedFields } from './url-encoded.ts'

/** For taking in the body and splitting it into fields. */
const WORK_PER_BYTE = 2

/** Not `[M2]`, which starts a macrocell file. */
function isNestedArray(bytes: Uint8Array): boolean {
  const start = skipSpace(bytes, 0)
  const second = bytes[skipSpace(bytes, start + 1)]
  return bytes[start] === OPEN_BRACKET && (second === OPEN_BRACKET || second === CLOSE_BRACKET)
}

function bodyFields(text: Uint8Array): Iterable<Field> {
  if (isMultipart(text)) return multipartFields(text)
  if (isJsonObject(text)) return jsonFields(text)
  if (hasPreamble(text)) return [{ name: 'pattern', value: text }]
  if (isUrlEncoded(text)) return urlEncodedFields(text)
  if (isNestedArray(text)) return [{ name: 'board', value: text }]
  return text.length === 0 ? [] : [{ name: 'pattern', value: text }]
}

/**
 * Passes a request's fields to `read`, and frees the body as soon as that returns. So `read` must keep no view of it.
 */
export async function withFields<Result>(
  request: Request,
  names: FieldNames,
  limit: number,
  budget: Budget,
  read: (fields: Fields) => Result,
): Promise<Result> {
  const body = request.method === 'POST' ? await readBody(request, limit) : undefined
  let text = body
  try {
    const fields = names.gather(queryFields(request.url))
    if (!body) return read(fields)
    // A form's files each have an encoding of their own.
    text = isMultipart(body) ? body : unpack(body, limit, budget)
    if (text.buffer !== body.buffer) release(body)
    budget.spend(text.length * WORK_PER_BYTE, 'reading the body')
    // Generated clients send null for a field that is not set.
    for (const [name, field] of names.gather(bodyFields(text))) if (!isJsonNull(field)) fields.set(name, field)
    return read(fields)
  } finally {
    discountWork(budget.spent)
    if (body) release(body)
    if (text) release(text)
  }
}

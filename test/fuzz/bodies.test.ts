/**
 * Damaged bodies end in fields or a typed error. The scanners take no budget, since a request pays for them by the
 * byte, so their fields must lie within the body and never overlap.
 */

import { expect, it } from 'vitest'
import { isJsonObject, isJsonString, jsonFields, unquote } from '../../worker/http/input/json.ts'
import { isMultipart, multipartFields } from '../../worker/http/input/multipart.ts'
import { isUrlEncoded, urlEncodedFields } from '../../worker/http/input/url-encoded.ts'
import { InvalidRequestError } from '../../worker/life/index.ts'
import { bytesOf } from '../formats/texts.ts'
import { fuzz, mutated } from './mutations.ts'

const textOf = (bytes) => Buffer.from(bytes).toString()

/** A body that is not recognised is a file, and is no concern of the scanner's. */
const scanner = (recognises, fieldsOf) => (text) => {
  const bytes = bytesOf(text)
  if (!recognises(bytes)) throw new InvalidRequestError('It is a file.')
  const fields = [...fieldsOf(bytes)]
  let end = 0
  for (const { value } of fields) {
    expect(value.buffer).toBe(bytes.buffer)
    expect(value.byteOffset).toBeGreaterThanOrEqual(end)
    end = value.byteOffset + value.length
  }
  return fields
}

function parsedOrUndefined(text) {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

it('a JSON object, which is split as JSON.parse splits it wherever that takes it', () => {
  const samples = [
    '{"pattern":"a\\n\\"\\u00e9\\ud83d\\ude42","board":[[0,1],["]"]], "n" : -1.5e3 }',
    '{"a":{"b":[{}]},"c":null}',
  ]
  const split = (text) => {
    const fields = scanner(isJsonObject, jsonFields)(text)
    return fields.map(({ name, value }) => [
      name,
      isJsonString(value) ? textOf(unquote(value)) : parsedOrUndefined(textOf(value)),
    ])
  }
  return fuzz(mutated(samples), split, (entries, text) => {
    const expected = parsedOrUndefined(text)
    // Names are cut short and lose a byte-order mark, and half a surrogate pair has no UTF-8.
    if (!expected || !Object.keys(expected).every((name) => name.length < 20 && !name.includes('\ufeff'))) return
    const wellFormed = (value) => (typeof value === 'string' ? value.toWellFormed() : value)
    const wanted = Object.entries(expected).map((entry) => entry.map(wellFormed))
    expect(Object.fromEntries(entries)).toEqual(Object.fromEntries(wanted))
  })
})

it('a url-encoded form, which has as many fields as URLSearchParams finds', () => {
  const samples = ['pattern=bo%242bo%243o!&generations=4&rule=B3%2FS23+', 'board=[[0,1]]&&edges']
  return fuzz(mutated(samples), scanner(isUrlEncoded, urlEncodedFields), (fields, text) => {
    expect(fields).toHaveLength(new URLSearchParams(text).size)
  })
})

it('a multipart form, none of whose fields holds a boundary', () => {
  const part = (header, value) => `--edge\r\nContent-Disposition: form-data; ${header}\r\n\r\n${value}\r\n`
  const samples = [
    `${part('filename="a;name=b"; name="pattern"', 'o!\r\n--edg')}${part('name=generations', '4')}--edge--\r\n`,
  ]
  return fuzz(mutated(samples), scanner(isMultipart, multipartFields), (fields, text) => {
    const [boundary] = text.trimStart().split('\r\n')
    for (const { value } of fields) expect(textOf(value)).not.toContain(`\r\n${boundary}`)
  })
})

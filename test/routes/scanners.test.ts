/** The scanners of bodies, against the platform's own parsers. */

import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { jsonFields, unquote } from '../../worker/http/input/json.ts'
import { multipartFields } from '../../worker/http/input/multipart.ts'
import { urlEncodedFields } from '../../worker/http/input/url-encoded.ts'
import { SEEDED } from '../support/cells.ts'

const encode = (text) => new TextEncoder().encode(text)
const decode = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)

const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'"\\{}[],:&=%+ \n\tu0') }))
const anyName = fc.stringMatching(/^[a-z]{1,8}$/)

it('splits a JSON object as JSON.parse does', async () => {
  const objects = fc.dictionary(anyName, fc.oneof(anyText, fc.array(anyText), fc.jsonValue()))
  const property = fc.property(objects, fc.nat(2), (object, indent) => {
    const fields = [...jsonFields(encode(JSON.stringify(object, null, indent)))]
    const parsed = Object.fromEntries(fields.map(({ name, value }) => [name, JSON.parse(decode(value))]))
    expect(JSON.stringify(parsed)).toBe(JSON.stringify(object))
  })
  await fc.assert(property, SEEDED)
})

it('unquotes a JSON string, plain or with every character escaped', async () => {
  const escaped = (text) => text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const property = fc.property(anyText, (text) => {
    expect(decode(unquote(encode(JSON.stringify(text))))).toBe(text)
    expect(decode(unquote(encode(`"${escaped(text)}"`)))).toBe(text)
  })
  await fc.assert(property, SEEDED)
  expect(decode(unquote(encode('"\\ud83d \\/\\udc00"')))).toBe('\ufffd /\ufffd')
})

it('splits a url-encoded form as URLSearchParams does', async () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'ab&=%+ 24') }), (text) => {
    const pairs = [...urlEncodedFields(encode(text))].map(({ name, value }) => [name, decode(value)])
    expect(pairs).toEqual([...new URLSearchParams(text)])
  })
  await fc.assert(property, { ...SEEDED, numRuns: 500 })
})

it('gives back the bytes of each file in a multipart form', async () => {
  const files = fc.oneof(fc.uint8Array(), fc.string({ unit: fc.constantFrom('\r\n', '--', 'a') }).map(encode))
  const property = fc.asyncProperty(fc.array(fc.tuple(anyName, files), { minLength: 1 }), async (parts) => {
    const form = new FormData()
    for (const [name, bytes] of parts) form.append(name, new File([bytes], 'file'))
    const fields = [...multipartFields(await new Response(form).bytes())]
    expect(fields.map(({ name, value }) => [name, [...value]])).toEqual(
      parts.map(([name, bytes]) => [name, [...bytes]]),
    )
  })
  await fc.assert(property, SEEDED)
})

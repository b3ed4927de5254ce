import { expect, it } from 'vitest'
import * as z from 'zod'
import { parseFields } from '../../worker/operations/input/parse.ts'

const Schema = z.object({ a: z.number().optional(), b: z.array(z.number()).optional() })
const parse = (values) => parseFields(Schema, values, String)

it('never answers one set of values with what it made of the last', () => {
  for (const values of [{ a: 1 }, { a: 1 }, { a: 2 }, {}, { a: 2 }, { a: 2, b: [] }, { a: 2 }]) {
    const parsed = parse(values)
    expect(parsed).toEqual(values)
    parsed.a = 99
  }
  expect(() => parse({ a: '2' })).toThrow(/^a is/)
})

it('sees a change within a value', () => {
  const b = [1]
  parse({ b })
  b.push(2)
  expect(parse({ b })).toEqual({ b: [1, 2] })
})

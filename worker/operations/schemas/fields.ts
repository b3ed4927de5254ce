/**
 * Schemas that several operations share. Each error text finishes the sentence "FIELD is VALUE, but ...".
 */

import * as z from 'zod'
import { FORMATS, type Format } from '../../formats/index.ts'
import { type Box, MAX_GENERATIONS, MAX_INPUT_INTEGER, MAX_STATES } from '../../life/index.ts'
import { abs } from '../../life/integers.ts'
import { Integer, type IntegerStyle, integerField, parseInteger, writeInteger } from './integer.ts'

export const choiceField = <const Values extends readonly string[]>(values: Values) =>
  z.enum(values, { error: `it must be one of ${values.join(', ')}` })

export const textField = (example: string) => z.string({ error: `it must be text, such as "${example}"` })

/** Queries and forms have only text. */
export const booleanField = z.preprocess(
  (value) => (value === 'true' || value === 'false' ? value === 'true' : value),
  z.boolean({ error: 'it must be true or false' }),
)

export const generationsField = integerField(0n, MAX_GENERATIONS, 'from 0 to 2^256, such as 100, 1e18 or 2^64')

export const integersField = choiceField(['auto', 'string'])
  .optional()
  .describe('`string` writes every `Integer` as a string. `auto`, the default, does so only past 2^53 - 1.')

/** Room for a pattern that starts at the furthest place allowed, and travels on. */
const MAX_WINDOW_INTEGER = 4n * MAX_INPUT_INTEGER

function parseBox(text: string): Box | undefined {
  const parts = text.split(',').map(parseInteger)
  const values = parts.filter((part): part is bigint => part !== undefined && abs(part) <= MAX_WINDOW_INTEGER)
  if (parts.length !== 4 || values.length !== 4) return undefined
  const [x, y, width, height] = values
  return width > 0n && height > 0n ? { x, y, width, height } : undefined
}

export const windowField = textField('-10,-10,20,20').transform((input, context) => {
  const box = parseBox(input)
  if (box) return box
  const message =
    'it must be x,y,width,height in whole numbers of at most 2^513 in size, with a width and height of 1 or more, as in -10,-10,20,20'
  context.issues.push({ code: 'custom', input, message })
  return z.NEVER
})

export const State = z
  .int()
  .min(0)
  .max(MAX_STATES - 1)

export const Board: z.ZodType<number[][]> = z.array(z.array(State)).meta({
  id: 'Board',
  description:
    'Rows from the top, all of one length: 1 for a live cell and 0 for a dead one, or states where the rule has more. Requests may use booleans.',
})

export const Points = z.array(z.array(Integer).min(2).max(3)).meta({
  id: 'Points',
  description:
    'The live cells, each as [x, y], or as [x, y, state] where the rule has more than two states. A request may leave ' +
    'the state out, for 1. x grows right and y grows down. Answers sort them by y, then x.',
})

export const Bounds = z
  .object({ x: Integer, y: Integer, width: Integer, height: Integer })
  .meta({ id: 'Bounds', description: 'The smallest box around the live cells; (x, y) is its top-left cell.' })

export function writeBounds(box: Box | null, style: IntegerStyle): z.infer<typeof Bounds> | null {
  if (!box) return null
  return {
    x: writeInteger(box.x, style),
    y: writeInteger(box.y, style),
    width: writeInteger(box.width, style),
    height: writeInteger(box.height, style),
  }
}

/** What the field `format` may be. `none` asks for the figures alone. */
export const FORMAT_NAMES = [...FORMATS, 'none'] as const

/** The member of an answer that holds the cells. */
export const memberOf = (format: Format): string => (format === 'board' || format === 'points' ? format : 'pattern')

/** The fields that shape a soup. */

import * as z from 'zod'
import { MAX_SOUP_SIDE, SYMMETRIES } from '../../formats/soup.ts'
import { choiceField } from './fields.ts'

/** A query turns the `+` of `D2_+1` into a space. */
const symmetryField = z.preprocess(
  (value) => (typeof value === 'string' ? value.replace('_ ', '_+') : value),
  choiceField(SYMMETRIES),
)

const SIZE_ERROR = `it must be width,height in whole numbers from 1 to ${MAX_SOUP_SIDE}, as in 25,25`

const sizeField = z.union([z.string(), z.number()], { error: SIZE_ERROR }).transform((input, context) => {
  const [, first, second = first] = /^ ?(\d+)(?: ?[,x] ?(\d+))? ?$/.exec(String(input)) ?? []
  const [width, height] = [Number(first), Number(second)]
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SOUP_SIDE) return { width, height }
  context.issues.push({ code: 'custom', input, message: SIZE_ERROR })
  return z.NEVER
})

const error = 'it must be a number from 0 to 1, such as 0.375'

/** Queries and forms have only text. */
const densityField = z.preprocess(
  (value) => (typeof value === 'string' && /^[\d.][\d.e-]*$/i.test(value) ? Number(value) : value),
  z.number({ error }).min(0, { error }).max(1, { error }),
)

export const SoupShape = z.object({
  symmetry: symmetryField.optional().describe("A soup's symmetry, by Catagolue's name. Default `C1`, which is none."),
  soupSize: sizeField
    .optional()
    .describe('`width,height`, or one side: the box that a soup fits in. Default `16,16`, or `32,32` with a symmetry.'),
  density: densityField.optional().describe("The chance that a soup's cell is alive. Default 0.5."),
})

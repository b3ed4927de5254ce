/** The fields that hold cells as they stand, in a request or in one of its parts. */

import * as z from 'zod'
import { InvalidRequestError } from '../../life/index.ts'
import type { Arguments } from '../operation.ts'
import { Board, Points } from '../schemas/fields.ts'

/** These schemas only describe. The readers check the values, on their bytes. */
export const CELL_SCHEMAS = {
  board: Board.optional().describe('The cells, with the top-left one at (0, 0).'),
  points: Points.optional().describe('The live cells.'),
  pattern: z
    .string()
    .optional()
    .describe('The text of a pattern file, such as RLE or macrocell, an apgcode, or a name from `/v1/patterns`.'),
}

/** Which of the rival ways to give cells was taken. @param subject What holds them, to start a sentence. */
export function onlyOneOf<Name extends string>(given: Arguments, names: readonly Name[], subject: string): Name {
  const present = names.filter((name) => given.has(name))
  if (present.length === 1) return present[0]
  const fault = present.length === 0 ? 'no cells' : present.join(' and ')
  const error = new InvalidRequestError(`${subject} has ${fault}. Give exactly one of ${names.join(', ')}.`)
  throw error.withRemedy('give-cells')
}

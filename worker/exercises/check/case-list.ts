/** What holds for a list of cases, both in reading it and in checking it. */

import { EdgelifeError, InvalidRequestError, TooLargeError } from '../../life/index.ts'

/** Room for an exercise's fixed cases and the most random ones. */
export const MAX_CASES = 2000

/** Of all the boards and outputs together. A cell of an output takes 8 bytes. */
export const MAX_CASE_CELLS = 2 ** 20

export const tooManyCells = (what: string): TooLargeError =>
  new TooLargeError(
    `${what} pass the limit of ${MAX_CASE_CELLS} cells in all. Give fewer cases at a time.`,
    MAX_CASE_CELLS,
  )

/** Says in any refusal which case it is about. */
export function inCase<Result>(index: number, step: () => Result): Result {
  try {
    return step()
  } catch (error) {
    if (!(error instanceof EdgelifeError)) throw error
    const message = `In cases[${index}]: ${error.message}`
    if (error instanceof InvalidRequestError) throw new InvalidRequestError(message, 'cases')
    error.message = message
    throw error
  }
}

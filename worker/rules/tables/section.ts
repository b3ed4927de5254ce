/** The lines of one section of a .rule file. */

import { type Budget, InvalidRuleError, quote, TooLargeError } from '../../life/index.ts'

export const COMPILING = 'compiling the rule file'

/** Twice what Golly reads. */
const MAX_LINE_LENGTH = 8000
const WORK_PER_LINE = 150
const WORK_PER_CHARACTER = 110

export class Section {
  readonly budget: Budget
  readonly #text: string
  readonly #firstLine: number
  /** Where the line that was last read starts. */
  #start: number

  /**
   * @param text The whole file, in which every line ends with LF.
   * @param start Where the section's heading starts.
   * @param firstLine The number that messages give to the file's first line.
   */
  constructor(text: string, start: number, firstLine: number, budget: Budget) {
    this.#text = text
    this.#start = start
    this.#firstLine = firstLine
    this.budget = budget
  }

  /** Each line after the heading that is not blank, trimmed and without its comment. */
  *[Symbol.iterator](): Generator<string> {
    const text = this.#text
    let end = text.indexOf('\n', this.#start)
    while (end + 1 < text.length && text[end + 1] !== '@') {
      this.#start = end + 1
      end = text.indexOf('\n', this.#start)
      const whole = text.slice(this.#start, end)
      const comment = whole.indexOf('#')
      const line = (comment < 0 ? whole : whole.slice(0, comment)).trim()
      if (line.length > MAX_LINE_LENGTH) throw this.fault(`No line may be longer than ${MAX_LINE_LENGTH} characters.`)
      this.budget.spend(WORK_PER_LINE + line.length * WORK_PER_CHARACTER, COMPILING)
      if (line) yield line
    }
  }

  /** A refusal of the line that was last read. */
  fault(message: string): InvalidRuleError {
    return new InvalidRuleError(this.#placed(message))
  }

  tooLarge(message: string, limit: number | bigint): TooLargeError {
    return new TooLargeError(this.#placed(message), limit)
  }

  /** @param what To begin a sentence: `A state`. */
  integer(word: string, least: number, most: number, what: string): number {
    const value = /^\d+$/.test(word) ? Number(word) : Number.NaN
    if (value >= least && value <= most) return value
    throw this.fault(`${what} is a number from ${least} to ${most}, not ${quote(word)}.`)
  }

  #placed(message: string): string {
    let line = this.#firstLine
    for (let at = 0; at < this.#start; at++) if (this.#text[at] === '\n') line++
    return `Line ${line} of the rule file: ${message}`
  }
}

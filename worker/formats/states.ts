/** Cells in more than two states. History and Super files use the extra ones only as colours. */

import { quote, UnsupportedRuleError } from '../life/index.ts'
import { parseBareRule, splitSuffix, withoutOverlay } from '../rules/notation.ts'
import { faultAt, placeOf } from './text/bytes.ts'

const WALL = 6
const HISTORY_STATES = 7
const SUPER_STATES = 26

/** Reduces the states in one file to dead and alive, or says why that would change the pattern. */
export class States {
  readonly #text: Uint8Array
  readonly #rule: string
  readonly #count: number

  constructor(text: Uint8Array, fileRule: string | undefined) {
    this.#text = text
    this.#rule = splitSuffix(fileRule ?? '')[0]
    const hasOverlay = withoutOverlay(this.#rule) !== this.#rule
    this.#count = !hasOverlay ? 2 : /super$/i.test(this.#rule) ? SUPER_STATES : HISTORY_STATES
  }

  /** Whether the state that is written at a place is alive. */
  isAlive(state: number, at: number): boolean {
    if (state >= this.#count || state === WALL) throw this.#refusal(state, at)
    return (state & 1) === 1
  }

  #refusal(state: number, at: number): Error {
    if (state < this.#count) {
      const { line, column } = placeOf(this.#text, at)
      return new UnsupportedRuleError(
        `Line ${line}, column ${column}: state 6 of ${quote(this.#rule)} is a wall, which kills the cells beside it. ` +
          'Edgelife runs History and Super patterns as two states, so remove the walls.',
      )
    }
    // A rule of another family is the better explanation, and parsing it gives that.
    if (this.#rule) parseBareRule(this.#rule, 'file')
    return faultAt(
      this.#text,
      at,
      `This cell is in state ${state}, but ${quote(this.#rule || 'B3/S23')} has only ${this.#count} states. ` +
        'In RLE write "b" for dead and "o" for alive, in lower case, or name the rule LifeHistory.',
    )
  }
}

/**
 * Readers keep each cell's state as it is written, since the rule may come later in the file, or from the caller. They
 * note where each state first stands, so that a cell can be refused with its place once the text is gone.
 */

import { type Budget, MAX_STATES, type Place } from '../life/index.ts'
import { placesOf, READING } from './text/bytes.ts'

const WORK_PER_PLACED_BYTE = 4

/** The first cell in one state. Cells that do not come as a file have no place. */
export interface FirstCell {
  readonly state: number
  readonly place?: Place
}

export class StateLog {
  highest = 1
  /** Whether the reader is to keep only the odd states, as state 1. */
  keepsParity = false
  /** In the order of the text. */
  readonly #firsts: [state: number, at: number][] = []
  #isSeen: Uint8Array | undefined

  /** @param state From 2 to 255. */
  see(state: number, at = 0): void {
    this.#isSeen ??= new Uint8Array(MAX_STATES)
    if (this.#isSeen[state]) return
    this.#isSeen[state] = 1
    this.#firsts.push([state, at])
    this.highest = Math.max(this.highest, state)
  }

  withoutPlaces(): FirstCell[] {
    return this.#firsts.map(([state]) => ({ state }))
  }

  withPlaces(text: Uint8Array, budget: Budget): FirstCell[] {
    const offsets = this.#firsts.map(([, at]) => at)
    budget.spend((offsets.at(-1) ?? 0) * WORK_PER_PLACED_BYTE, READING)
    return placesOf(text, offsets).map((place, i) => ({ state: this.#firsts[i][0], place }))
  }
}

/** RLE and MCell write a state as one of the letters A to X, after a prefix for each further 24. */
export const STATES_PER_PREFIX = 24
export const CAPITAL_A = 0x41

export const isStateLetter = (byte: number): boolean => byte >= CAPITAL_A && byte < CAPITAL_A + STATES_PER_PREFIX

export const noSuchState = (state: number): string =>
  `This cell is in state ${state}, but no rule has a state past ${MAX_STATES - 1}. Check that the file is undamaged.`

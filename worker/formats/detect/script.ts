/** LifeViewer's scripts: commands between `[[` and `]]`, in a file's comments or around its pattern. None is run here. */

import type { Budget } from '../../life/index.ts'
import type { Warning } from '../source.ts'
import {
  CLOSE_BRACKET,
  hasWord,
  headOf,
  isLineEnd,
  OPEN_BRACKET,
  placeOf,
  QUOTE,
  READING,
  SPACE,
  skipSpace,
} from '../text/bytes.ts'

const WORK_PER_BYTE = 0.2
const WORK_PER_BRACKET = 40
const WORK_PER_SCRIPT_BYTE = 25
const WORK_PER_PLACED_BYTE = 3

/** The commands that put cells on the grid. `RLE` only gives a name to cells, for `PASTE` to use. */
const ADDING_COMMANDS = ['paste', 'randomize']

/** A command is a word, and none of those that programs print for a cell or before a row. */
const COMMAND = /^(?!(?:true|false|none|null|nil|nan|inf|undefined|new)\b|[ox]+\s+[ox.#*\]])[a-z]{2,}\d?(?:\s|$)/i

const isMark = (text: Uint8Array, at: number, bracket: number): boolean =>
  text[at] === bracket && text[at + 1] === bracket

/** Visits the start and end of each word outside quotes. Returns the place past the `]]`; undefined if there is none. */
export function walkScript(
  text: Uint8Array,
  start: number,
  budget: Budget,
  visit?: (start: number, end: number) => void,
): number | undefined {
  for (let at = skipSpace(text, start + 2); at < text.length; ) {
    if (isMark(text, at, CLOSE_BRACKET)) return at + 2
    let end = at + 1
    if (text[at] === QUOTE) while (!isLineEnd(text, end) && text[end++] !== QUOTE);
    else while (text[end] > SPACE && !isMark(text, end, CLOSE_BRACKET)) end++
    visit?.(at, end)
    const next = skipSpace(text, end)
    budget.spend((next - at) * WORK_PER_SCRIPT_BYTE, READING)
    at = next
  }
  return undefined
}

const opensScript = (text: Uint8Array, at: number): boolean => isMark(text, at, OPEN_BRACKET) && text[at + 2] <= SPACE

/** Whether a script starts at a place. A board's brackets are none. */
export const isScript = (text: Uint8Array, at: number): boolean =>
  opensScript(text, at) && COMMAND.test(headOf(text, skipSpace(text, at + 2), 40))

/** The warning for the first command in a text that would add cells. */
export function scriptWarning(text: Uint8Array, budget: Budget): Warning | undefined {
  budget.spend(text.length * WORK_PER_BYTE, READING)
  let found: [at: number, command: string] | undefined
  const visit = (start: number, end: number): void => {
    for (const command of ADDING_COMMANDS) {
      if (end - start === command.length && hasWord(text, start, command)) found ??= [start, command]
    }
  }
  for (let at = text.indexOf(OPEN_BRACKET); at >= 0 && !found; at = text.indexOf(OPEN_BRACKET, at)) {
    budget.spend(WORK_PER_BRACKET, READING)
    at = opensScript(text, at) ? (walkScript(text, at, budget, visit) ?? text.length) : at + 1
  }
  if (!found) return undefined
  const [at, command] = found
  budget.spend(at * WORK_PER_PLACED_BYTE, READING)
  return {
    code: 'script-adds-cells',
    detail:
      `Line ${placeOf(text, at).line} has a viewer's script whose ${command.toUpperCase()} would add cells. Scripts are ` +
      'not run, so those cells are missing. To keep them, save the pattern from the viewer and use that file.',
  }
}

/** Standard error, for people: messages and progress. A file's text could drive a terminal, so all text is cleaned. */

import { Budget } from '../life/index.ts'

/** All but the tab and the line feed, and those that reorder text. */
const CONTROLS = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu

export const printable = (text: string): string => text.replace(CONTROLS, '\ufffd')

/** The same JSON value. `JSON.stringify` leaves DEL and the C1 controls as they are. */
export const printableJson = (json: string): string =>
  json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)

export const oneLine = (text: string): string => printable(text).replace(/\s*[\t\n]\s*/g, ' ')

const CLEAR_LINE = '\r\x1b[K'
const QUIET_MS = 500
const REDRAW_MS = 100

let isProgressShown = false
let drawnAt = 0

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write(CLEAR_LINE)
  isProgressShown = false
}

export function tell(line: string): void {
  clearProgress()
  process.stderr.write(`${oneLine(line)}\n`)
}

/** Shows one line that rewrites itself: only on a terminal, and only once the command has taken a while. */
export function showProgress(describe: () => string): void {
  const now = performance.now()
  if (!process.stderr.isTTY || now < QUIET_MS || now - drawnAt < REDRAW_MS) return
  const line = oneLine(`${Math.floor(now / 1000)} s: ${describe()}`)
  // A line that wraps cannot be rewritten.
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1))
  isProgressShown = true
  drawnAt = now
}

/** About 20 ms. */
const WORK_BETWEEN_LOOKS = 2e7

/** No limit. It keeps the progress line going through work that does not yield. */
export class ProgressBudget extends Budget {
  readonly #task: string
  #looksAt = WORK_BETWEEN_LOOKS

  constructor(task: string) {
    super()
    this.#task = task
  }

  override record(units: number): void {
    super.record(units)
    if (this.spent < this.#looksAt) return
    this.#looksAt = this.spent + WORK_BETWEEN_LOOKS
    showProgress(() => this.#task)
  }
}

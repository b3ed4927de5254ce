import type { Box } from './box.ts'

/**
 * A way out whose wording depends on the front end, since each has its own flags and fields for it.
 *
 * - `send-unchanged`: the bytes seem to have been altered on their way in.
 * - `give-cells`: the cells can come in a way that only this front end has.
 * - `run-in-parts`: a run can stop where its budget ends, and go on from there.
 * - `figures-only`: the population and bounds can be had without the cells.
 */
export type Remedy = 'send-unchanged' | 'give-cells' | 'run-in-parts' | 'figures-only'

/**
 * A refusal that the caller can act on. `code` is stable across releases. `message` names the offending value and the
 * cure, in words that hold for every front end. Any other exception is a fault of Edgelife's own.
 */
export abstract class EdgelifeError extends Error {
  abstract readonly code: string
  /** @internal A front end that offers this remedy adds its own advice to the message. */
  remedy: Remedy | undefined

  /** @internal */
  withRemedy(remedy: Remedy): this {
    this.remedy = remedy
    return this
  }
}

export class InvalidRequestError extends EdgelifeError {
  override readonly name = 'InvalidRequestError'
  readonly code = 'invalid-request'
  /** The request field or function argument at fault, where it is a single one. */
  readonly field: string | undefined

  constructor(message: string, field?: string) {
    super(message)
    this.field = field
  }
}

/** A place in a text. Both count from 1. */
export interface Place {
  readonly line: number
  readonly column: number
}

export class InvalidPatternError extends EdgelifeError {
  override readonly name = 'InvalidPatternError'
  readonly code = 'invalid-pattern'
  readonly line: number | undefined
  readonly column: number | undefined

  constructor(message: string, place?: Place) {
    super(place ? `Line ${place.line}, column ${place.column}: ${message}` : message)
    this.line = place?.line
    this.column = place?.column
  }
}

export class UnknownPatternError extends EdgelifeError {
  override readonly name = 'UnknownPatternError'
  readonly code = 'unknown-pattern'
  /** The library's names that are near the one given, the nearest first. There may be none. */
  readonly suggestions: readonly string[]

  constructor(message: string, suggestions: readonly string[]) {
    super(message)
    this.suggestions = suggestions
  }
}

export class InvalidRuleError extends EdgelifeError {
  override readonly name = 'InvalidRuleError'
  readonly code = 'invalid-rule'
}

/** A real family of rules or grids that Edgelife does not run. The message names the family. */
export class UnsupportedRuleError extends EdgelifeError {
  override readonly name = 'UnsupportedRuleError'
  readonly code = 'unsupported-rule'
}

export class TooLargeError extends EdgelifeError {
  override readonly name = 'TooLargeError'
  readonly code = 'too-large'
  /** The limit that was passed, in the unit that the message gives. */
  readonly limit: number | bigint

  constructor(message: string, limit: number | bigint) {
    super(message)
    this.limit = limit
  }
}

export class OutputTooLargeError extends EdgelifeError {
  override readonly name = 'OutputTooLargeError'
  readonly code = 'output-too-large'
  readonly population: bigint
  readonly bounds: Box | null
  /** The formats in which the same cells would fit. */
  readonly formats: readonly string[]

  constructor(message: string, population: bigint, bounds: Box | null, formats: readonly string[]) {
    super(message)
    this.population = population
    this.bounds = bounds
    this.formats = formats
  }
}

/** The work or the memory ran out before the job was done. */
export abstract class ExhaustedError extends EdgelifeError {
  /** The generation reached; undefined if the pattern had not begun to run. */
  readonly generation: bigint | undefined

  constructor(message: string, generation?: bigint) {
    super(message)
    this.generation = generation
  }
}

export class BudgetExceededError extends ExhaustedError {
  override readonly name = 'BudgetExceededError'
  readonly code = 'budget-exceeded'
}

export class MemoryExceededError extends ExhaustedError {
  override readonly name = 'MemoryExceededError'
  readonly code = 'memory-exceeded'
}

const LONGEST_QUOTE = 60

/** A caller's text as a message shows it: in quotes, escaped, and cut short if it is long. */
export function quote(text: string): string {
  // Bytes that were cut short in the middle of a character decode to U+FFFD.
  const whole = text.length > 1 ? text.replace(/\ufffd$/, '…') : text
  return JSON.stringify(whole.length > LONGEST_QUOTE ? `${whole.slice(0, cutIn(whole))}…` : whole)
}

/** The start of the character, as a reader sees it, that the limit falls in. An emoji can be many code units long. */
function cutIn(text: string): number {
  const head = text.slice(0, LONGEST_QUOTE + 2)
  if (/^[ -~]*$/.test(head)) return LONGEST_QUOTE
  return new Intl.Segmenter().segment(head).containing(LONGEST_QUOTE)?.index ?? LONGEST_QUOTE
}

const MOST_ITEMS_SHOWN = 4

/** Any value of a caller's as a message shows it. It runs none of the value's own code. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === 'string') return quote(value)
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  if (!Array.isArray(value)) return 'an object'
  if (depth > 1) return '[…]'
  const items = value.slice(0, MOST_ITEMS_SHOWN).map((item) => show(item, depth + 1))
  return `[${items.join(', ')}${value.length > MOST_ITEMS_SHOWN ? ', …' : ''}]`
}

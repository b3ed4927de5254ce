import type { Box, Budget, Notes, Universe } from '../life/index.ts'
import { MAX_POOLED_BYTES, pooledArray } from '../life/pooled-array.ts'
import { LF, MINUS, ZERO } from './text/bytes.ts'

/** A universe as a writer takes it: cut to the window, with the options that change its text. */
export interface Content extends Universe {
  /** The rectangle that a board shows; null for no rectangle at all. `pattern` has no cell outside it. */
  readonly frame: Box | null
  readonly notes: Notes
  readonly integers: 'auto' | 'string'
}

/** @throws OutputFull as early as it can tell that the content does not fit. */
export type Writer = (subject: Content, output: Output, budget: Budget) => void

/** Ends a writer whose text passes the limit. It never leaves the formats. */
export class OutputFull extends Error {}

/** Ends a writer whose text the readers would refuse. The message says why, to follow "since". */
export class Unreadable extends Error {}

export const WRITING = 'writing the answer'

const FIRST_CHUNK_BYTES = 64
const MAX_CHUNK_BYTES = 2 ** 16
const WORK_PER_BYTE = 8

const BACKSLASH = 0x5c
const UTF_8 = new TextEncoder()

export interface OutputOptions {
  /** The most bytes that may be written. */
  readonly limit: number
  /** Whether text goes inside a JSON string, and so is escaped. */
  readonly escapes: boolean
  /** Whether the bytes are only counted, to learn if they would fit. */
  readonly countsOnly: boolean
}

/** Collects a writer's bytes in chunks, within a limit. */
export class Output {
  readonly limit: number
  /** A line end as it is written. */
  readonly newline: string
  readonly #options: OutputOptions
  readonly #budget: Budget
  readonly #chunks: Uint8Array[] = []
  #chunk: Uint8Array = pooledArray(Uint8Array, FIRST_CHUNK_BYTES)
  #used = 0
  #flushed = 0

  constructor(options: OutputOptions, budget: Budget) {
    this.limit = options.limit
    this.newline = options.escapes ? '\\n' : '\n'
    this.#options = options
    this.#budget = budget
  }

  /** Says that at least this many more bytes will come, so that a hopeless answer is never begun. */
  expect(bytes: number | bigint): void {
    if (bytes > this.limit - this.#flushed - this.#used) throw new OutputFull()
  }

  byte(byte: number): void {
    if (this.#used === this.#chunk.length) this.#startChunk()
    this.#chunk[this.#used++] = byte
  }

  /** Writes ASCII as it is, unescaped. */
  ascii(text: string): void {
    for (let i = 0; i < text.length; i++) this.byte(text.charCodeAt(i))
  }

  /** Writes a number that is a safe integer, or any bigint, and returns how many bytes it took. */
  integer(value: number | bigint): number {
    if (typeof value === 'bigint' || value > 0x7fffffff || value < -0x7fffffff) {
      const digits = String(value)
      this.ascii(digits)
      return digits.length
    }
    if (value < 0) this.byte(MINUS)
    let rest = Math.abs(value) | 0
    let length = 1
    for (let power = 10; power <= rest; power *= 10) length++
    if (this.#used + length > this.#chunk.length) this.#startChunk()
    for (let at = this.#used + length - 1; at >= this.#used; at--) {
      const tens = (rest / 10) | 0
      this.#chunk[at] = ZERO + rest - tens * 10
      rest = tens
    }
    this.#used += length
    return value < 0 ? length + 1 : length
  }

  endLine(): void {
    if (this.#options.escapes) this.byte(BACKSLASH)
    this.byte(this.#options.escapes ? 0x6e : LF)
  }

  /** Writes a line of any characters. */
  line(text: string): void {
    const escaped = this.#options.escapes ? JSON.stringify(text).slice(1, -1) : text
    if (/^[ -~]*$/.test(escaped)) this.ascii(escaped)
    else for (const byte of UTF_8.encode(escaped)) this.byte(byte)
    this.endLine()
  }

  /** Writes `length` bytes at once, which `fill` sets. It is not called if bytes are only counted. */
  block(length: number, fill: (bytes: Uint8Array) => void): void {
    this.expect(length)
    this.#flush()
    this.#chunk = pooledArray(Uint8Array, FIRST_CHUNK_BYTES)
    this.#flushed += length
    if (this.#options.countsOnly) return
    this.#budget.spend(length, WRITING)
    const bytes = pooledArray(Uint8Array, length)
    fill(bytes)
    this.#chunks.push(bytes)
  }

  /** Ends the output's use. */
  finish(): Uint8Array[] {
    this.#flush()
    return this.#chunks
  }

  #startChunk(): void {
    this.#flush()
    if (this.#options.countsOnly && this.#chunk.length === MAX_CHUNK_BYTES) return
    this.#chunk = pooledArray(Uint8Array, Math.min(MAX_CHUNK_BYTES, Math.max(FIRST_CHUNK_BYTES, this.#flushed)))
  }

  /** A copy, so that the rest of a large chunk is freed. */
  #usedPart(): Uint8Array {
    const part = this.#chunk.subarray(0, this.#used)
    return this.#chunk.length > MAX_POOLED_BYTES ? part.slice() : part
  }

  #flush(): void {
    this.expect(0)
    this.#budget.spend(this.#used * WORK_PER_BYTE, WRITING)
    if (this.#used > 0 && !this.#options.countsOnly) {
      this.#chunks.push(this.#used === this.#chunk.length ? this.#chunk : this.#usedPart())
    }
    this.#flushed += this.#used
    this.#used = 0
  }
}

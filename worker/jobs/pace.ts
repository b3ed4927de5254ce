/**
 * How much work the next slice gets.
 *
 * Short slices keep status and cancel prompt, and cost most patterns nothing. But each slice starts HashLife with an
 * empty memo, and a large machine may need several slices' work to fill it, after which it leaps. So a job that is far
 * from its end now and then tries one long slice, and keeps to long ones if that paid.
 */

export interface Pace {
  /** How many slices have run. */
  readonly slices: number
  /** The next one's work, in ordinary slices. */
  readonly length: number
  /** Only before a long slice that is being tried: the generations for each unit of work that it has to beat. */
  readonly rateToBeat?: number
}

export const FIRST_PACE: Pace = { slices: 0, length: 1 }

/** By default as much as one request, so that a job can leap wherever a request can. */
const LONG = 6

/** By default 8 s, well within the 30 s of CPU that an alarm may take. */
export const LONGEST = 16

/** A long slice is tried after this many slices, then after four times as many, and so on. */
const FIRST_LONG_SLICE = 16

/** A long slice pays if it gets this many times as far for each unit of work. */
const GAIN = 2

export interface SliceFigures {
  readonly advanced: bigint
  readonly left: bigint
  readonly work: number
  /** Whether the engine has a memo to fill. */
  readonly hasMemo: boolean
}

const isLongSliceDue = (slices: number): boolean =>
  slices >= FIRST_LONG_SLICE && Math.log2(slices / FIRST_LONG_SLICE) % 2 === 0

/** Undefined when even the longest slice got nowhere. */
export function nextPace(pace: Pace, { advanced, left, work, hasMemo }: SliceFigures): Pace | undefined {
  const { length, rateToBeat } = pace
  const slices = pace.slices + 1
  if (advanced === 0n) return length < LONGEST ? { slices, length: Math.min(2 * length, LONGEST) } : undefined
  const rate = Number(advanced) / work
  if (rateToBeat !== undefined) return { slices, length: rate > rateToBeat ? length : 1 }
  const isFarFromEnd = left > advanced * BigInt(2 * LONG)
  if (hasMemo && length < LONG && isFarFromEnd && isLongSliceDue(slices)) {
    return { slices, length: LONG, rateToBeat: GAIN * rate }
  }
  return { slices, length }
}

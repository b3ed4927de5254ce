/** Integers of any size, as requests spell them and as answers write them. */

import * as z from 'zod'
import { abs, bitLength } from '../../life/integers.ts'

/** More than any field allows. Spellings past it are refused before their value is worked out. */
const MAX_BITS = 1024
const MAX_DIGITS = 310

const GROUPED = /^\d{1,3}(?:,\d{3})+$/
const DECIMAL = /^(\d+)(?:\.(\d+))?(?:e[+ ]?(\d+))?$/i
const POWER = /^(\d+)\^(\d+)$/

function parseMagnitude(text: string): bigint | undefined {
  // A query turns the `+` of `1e+18` into a space, so DECIMAL takes either.
  const decimal = DECIMAL.exec(GROUPED.test(text) ? text.replaceAll(',', '') : text)
  if (decimal) {
    const [, whole, fraction = '', exponent = '0'] = decimal
    if (Number(exponent) > MAX_DIGITS) return undefined
    const scaled = BigInt(whole + fraction) * 10n ** BigInt(exponent)
    const divisor = 10n ** BigInt(fraction.length)
    return scaled % divisor === 0n ? scaled / divisor : undefined
  }
  const power = POWER.exec(text)
  if (!power) return undefined
  const base = BigInt(power[1])
  return Math.max(1, bitLength(base) - 1) * Number(power[2]) > MAX_BITS ? undefined : base ** BigInt(power[2])
}

/** Reads `42`, `-7`, `1e18`, `2.5e6`, `10^18` or `1,000,000`. Undefined if it is no integer, or too big for any field. */
export function parseInteger(spelling: string): bigint | undefined {
  const text = spelling.trim()
  if (text.length > MAX_DIGITS) return undefined
  if (!text.startsWith('-')) return parseMagnitude(text)
  const magnitude = parseMagnitude(text.slice(1))
  return magnitude === undefined ? undefined : -magnitude
}

const NOT_AN_INTEGER = 'it must be a whole number'

const error = ({ input }: { input?: unknown }): string =>
  typeof input === 'number' && Math.abs(input) > Number.MAX_SAFE_INTEGER
    ? 'a JSON number that big is not exact. Quote it, as in "1000000000000000000" or "1e18"'
    : NOT_AN_INTEGER

export const Integer = z.union([z.int({ error }), z.string()], { error }).meta({
  id: 'Integer',
  description:
    'An exact integer of any size. An answer gives a JSON number up to 2^53 - 1 in size and a decimal string ' +
    'beyond, or always a string with `integers=string`. A request may give either, and may spell a string as ' +
    '`1e18`, `10^18`, `2^64` or `1,000,000`.',
})

/** A request field that holds an integer from `least` to `most`. `range` words those bounds for the caller. */
export function integerField(least: bigint, most: bigint, range: string): z.ZodType<bigint, number | string> {
  return Integer.transform((input, context) => {
    const value = typeof input === 'number' ? BigInt(input) : parseInteger(input)
    if (value !== undefined && value >= least && value <= most) return value
    context.issues.push({ code: 'custom', input, message: `${NOT_AN_INTEGER} ${range}` })
    return z.NEVER
  })
}

/** `auto` is a number where that is exact. */
export type IntegerStyle = 'auto' | 'string'

const MAX_EXACT = BigInt(Number.MAX_SAFE_INTEGER)

export function writeInteger(value: bigint | number, style: IntegerStyle): z.infer<typeof Integer> {
  return style === 'auto' && abs(BigInt(value)) <= MAX_EXACT ? Number(value) : value.toString()
}

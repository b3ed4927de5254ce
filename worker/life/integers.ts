/** What `Math` lacks for bigints. */

export const abs = (value: bigint): bigint => (value < 0n ? -value : value)
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b)
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b)
export const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? abs(a) : gcd(b, a % b))

/** How many binary digits a value of 0 or more has: the least k with value < 2^k. */
export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length)

/** The lowest `count` binary digits of a value, lowest first. A negative value is read in two's complement. */
export function binaryDigits(value: bigint, count: number): Uint8Array {
  const text = BigInt.asUintN(count, value).toString(2)
  const digits = new Uint8Array(count)
  for (let k = 0; k < text.length; k++) digits[k] = text.charCodeAt(text.length - 1 - k) & 1
  return digits
}

export const powerOfTwo = (exponent: number): bigint => 1n << BigInt(exponent)

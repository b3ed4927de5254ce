import { gcd } from '../../life/integers.ts'

export const lcm = (a: bigint, b: bigint): bigint => (a / gcd(a, b)) * b

/** The distinct primes that divide a small number. */
export function primeFactors(value: number): number[] {
  const primes: number[] = []
  let rest = value
  for (let divisor = 2; divisor * divisor <= rest; divisor++) {
    if (rest % divisor === 0) primes.push(divisor)
    while (rest % divisor === 0) rest /= divisor
  }
  return rest > 1 ? [...primes, rest] : primes
}

/**
 * The least period, given some period. Every period is a multiple of the least, so it is enough to divide out one
 * prime at a time.
 * @param primes Includes every prime that divides `period`.
 */
export function leastPeriod(period: number, primes: readonly number[], isPeriod: (time: number) => boolean): number {
  let least = period
  for (const prime of new Set(primes)) while (least % prime === 0 && isPeriod(least / prime)) least /= prime
  return least
}

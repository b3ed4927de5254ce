import { abs } from '../../life/integers.ts'

export const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? abs(a) : gcd(b, a % b))

export const lcm = (a: bigint, b: bigint): bigint => (a / gcd(a, b)) * b

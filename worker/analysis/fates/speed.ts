import { abs, gcd, max, min } from '../../life/integers.ts'
import type { Recurrence } from '../analysis.ts'

/** In lowest terms, with c for one cell each generation. Which way it points is left to the displacement. */
export function speedOf({ period, displacement: { x, y } }: Recurrence): string {
  const divisor = gcd(gcd(x, y), period)
  const [far, near] = [max(abs(x), abs(y)) / divisor, min(abs(x), abs(y)) / divisor]
  const unit = period === divisor ? 'c' : `c/${period / divisor}`
  if (near !== 0n && near !== far) return `(${far},${near})${unit} oblique`
  return `${far === 1n ? '' : far}${unit} ${near === 0n ? 'orthogonal' : 'diagonal'}`
}

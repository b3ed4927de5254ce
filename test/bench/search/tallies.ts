/** Tallies of about the size that real soups give, made up without running any. */

import { EMPTY_TALLY, MAX_SAMPLES } from '../../../worker/census/tally.ts'

/** Object number i comes 2 / i^2.5 times a soup: some 100 objects in a range, and 8,000 in 10^9 soups. */
const [SCALE, EXPONENT] = [2, 2.5]

/** Every soup has it once, so its count shows how many were counted. */
export const MARKER = 'xs0_0'

export function madeUpTally(start, soups, random) {
  const counts = new Map([[MARKER, soups]])
  const add = (rank, count) => counts.set(`xs20_${rank.toString(36).padStart(18, 'g')}`, count)
  const common = Math.floor((SCALE * soups) ** (1 / EXPONENT))
  for (let rank = 1; rank <= common; rank++) add(rank, Math.round((SCALE * soups) / rank ** EXPONENT))
  for (let i = 0; i < common / (EXPONENT - 1); i++) add(Math.ceil(common / (1 - random()) ** (1 / (EXPONENT - 1))), 1)
  const samplesOf = (count) => Array.from({ length: Math.min(count, soups, MAX_SAMPLES) }, (_, i) => start + i)
  const objects = [...counts].map(([apgcode, count]) => ({ apgcode, count, samples: samplesOf(count) }))
  return { ...EMPTY_TALLY, soups, objects }
}

/** Reading Generations rules: a two-state rule, and a number of states before or after it. */

import { type GenerationsRule, type LifeLikeRule, MAX_STATES } from '../life/index.ts'
import { compacted, isMap, parseLifeLike } from './life-like.ts'
import { invalidRule } from './refusals.ts'

/** Base64 has slashes and digits too, so only the length tells where a map ends. */
const AFTER_MAP = /^(map(?:.{86}|.{22}|.{6})(?:==)?)\/[cg]?(\d{1,4})$/i
/** A bare number counts states only after both lists. H or V may follow it. */
const AFTER_LISTS = /^(?:(.*[/_].*|b.*s.*|s.*b.*)[/_]|(.+)[/_][cg]|(b.*)g)(\d+)([hv]?)$/
const BEFORE_LISTS = /^g(\d+)\/?(b.*)$/

function split(spelling: string): [base: string, states: number] | undefined {
  if (isMap(spelling)) {
    const match = AFTER_MAP.exec(spelling)
    return match ? [match[1], Number(match[2])] : undefined
  }
  const compact = compacted(spelling)
  const before = BEFORE_LISTS.exec(compact)
  if (before) return [before[2], Number(before[1])]
  const after = AFTER_LISTS.exec(compact)
  return after ? [(after[1] ?? after[2] ?? after[3]) + after[5], Number(after[4])] : undefined
}

/** Golly's spelling: survival first, and H or V last. */
function spell({ name }: LifeLikeRule, states: number): string {
  return isMap(name) ? `${name}/${states}` : name.replace(/^B(.*)\/S([^HV]*)/, `$2/$1/${states}`)
}

/** Undefined if the spelling does not have this form. With two states it is an ordinary rule. */
export function parseGenerations(spelling: string, text: string): GenerationsRule | LifeLikeRule | undefined {
  const parts = split(spelling)
  const base = parts && parseLifeLike(parts[0], text)
  if (!base) return undefined
  const [, states] = parts
  if (states < 2 || states > MAX_STATES) {
    throw invalidRule(text, `A Generations rule has from 2 to ${MAX_STATES} states, not ${states}.`)
  }
  return states === 2 ? base : { name: spell(base, states), states, class: 'generations', base }
}

/** Reading Larger than Life rules, in the notations of MCell, HROT, Kellie Evans and Catagolue. */

import {
  type CountInterval,
  halfWidthAt,
  type LargerThanLifeRule,
  MAX_RANGE,
  MAX_STATES,
  quote,
} from '../life/index.ts'
import { compacted } from './life-like.ts'
import { invalidRule } from './refusals.ts'

type Shape = LargerThanLifeRule['shape']

const SHAPES: Record<string, Shape> = { m: 'moore', n: 'von-neumann', c: 'circular' }
const LETTERS: Record<Shape, string> = { moore: 'M', 'von-neumann': 'N', circular: 'C' }

/** MCell's notation and HROT's, which lists counts and leaves out M0 and NM. */
const FIELDS = /^r(\d+),(?:c(\d+),)?(?:m([01]),)?s([-\d.,]*),b([-\d.,]*?)(?:,n([mnc]))?$/
const EVANS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/
const CATAGOLUE = /^(?:g(\d+))?r(\d+)b(\d+)t(\d+)s(\d+)t(\d+)$/
const INTERVAL = /^(\d+)(?:(?:-|\.\.)(\d+))?$/

/** How many cells a neighbourhood has, with its centre. */
function sizeOf(range: number, shape: Shape): number {
  let size = 0
  for (let dy = -range; dy <= range; dy++) size += 2 * halfWidthAt({ range, shape }, dy) + 1
  return size
}

function parseIntervals(list: string, most: number, text: string): CountInterval[] {
  return list
    .split(',')
    .filter(Boolean)
    .map((item) => {
      const match = INTERVAL.exec(item)
      if (!match) throw invalidRule(text, `${quote(item)} is neither a count nor a span of counts such as 34..58.`)
      const [first, last] = [Number(match[1]), Number(match[2] ?? match[1])]
      if (first > last) throw invalidRule(text, `Put the smaller count of ${quote(item)} first.`)
      if (last > most) throw invalidRule(text, `Its neighbourhood has ${most} cells, so no count can be ${last}.`)
      return [first, last]
    })
}

/** The counts from `least` to `most` among these, in order and in as few intervals as can be. */
function tidied(intervals: readonly CountInterval[], least: number, most: number): CountInterval[] {
  const joined: [number, number][] = []
  for (const [first, last] of intervals.toSorted(([a], [b]) => a - b)) {
    if (last < least || first > most) continue
    const previous = joined.at(-1)
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], Math.min(last, most))
    else joined.push([Math.max(first, least), Math.min(last, most)])
  }
  return joined
}

/** MCell's notation with M1, which every Golly reads; or HROT's, where there are lists of counts. */
function spell({ range, states, shape, births, survivals }: Omit<LargerThanLifeRule, 'name'>, size: number): string {
  if (births.length > 1 || survivals.length > 1) {
    const list = (intervals: readonly CountInterval[], own: number): string =>
      intervals.map(([first, last]) => (first === last ? first - own : `${first - own}-${last - own}`)).join(',')
    return `R${range},C${states},S${list(survivals, 1)},B${list(births, 0)}${shape === 'moore' ? '' : `,N${LETTERS[shape]}`}`
  }
  // No live cell counts 0 and no dead one counts them all, so those stand for an empty list.
  const survival = survivals[0] ?? [0, 0]
  const [first, last] = births[0] ?? [size, size]
  const birth = [first, last === size - 1 ? size : last]
  return `R${range},C${states > 2 ? states : 0},M1,S${survival.join('..')},B${birth.join('..')},N${LETTERS[shape]}`
}

/** Undefined if the spelling has none of these forms. */
export function parseLargerThanLife(spelling: string, text: string): LargerThanLifeRule | undefined {
  const compact = compacted(spelling)
    .replace(EVANS, 'r$1,m1,s$4-$5,b$2-$3')
    .replace(CATAGOLUE, 'r$2,c0$1,m1,s$5-$6,b$3-$4')
  if (!/^r\d+,/.test(compact)) return undefined
  const match = FIELDS.exec(compact)
  if (!match) {
    throw invalidRule(text, 'Write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM or as R5,C2,S33-57,B34-45.')
  }
  const [, rangeDigits, stateDigits = '0', middle = '0', survivalList, birthList, letter = 'm'] = match
  const [range, states, shape] = [Number(rangeDigits), Math.max(2, Number(stateDigits)), SHAPES[letter]]
  if (range < 1 || range > MAX_RANGE) throw invalidRule(text, `The range is from 1 to ${MAX_RANGE}, not ${range}.`)
  if (states > MAX_STATES) throw invalidRule(text, `A rule has at most ${MAX_STATES} states, not ${states}.`)
  const size = sizeOf(range, shape)
  const uncounted = 1 - Number(middle)
  const [births, survivals] = [birthList, survivalList].map((list) => parseIntervals(list, size, text))
  const withCentre = survivals.map(([first, last]): CountInterval => [first + uncounted, last + uncounted])
  const rule = {
    states,
    class: 'larger-than-life',
    range,
    shape,
    births: tidied(births, 0, size - 1),
    survivals: tidied(withCentre, 1, size),
  } as const
  return { name: spell(rule, size), ...rule }
}

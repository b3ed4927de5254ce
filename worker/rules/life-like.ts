/** Reading rules of two states and the nearest neighbours: birth and survival lists, MAP, and Wolfram's numbers. */

import { CENTRE, CONWAY, countNeighbours, type LifeLikeRule, makeRule, NEIGHBOURHOODS, quote } from '../life/index.ts'
import { letterOf, lettersFor } from './hensel.ts'
import { invalidRule, unsupportedRule } from './refusals.ts'
import { BASE_64, MOORE, mapOrder, NEIGHBOURHOOD_TYPES, type NeighbourhoodType, spellRule } from './spelling.ts'

type Lives = (neighbourhood: number) => boolean

const LIST = String.raw`((?:\d[-\dac-gi-rt-uw-z]*)?)`
/** A list without its letter is whichever the other is not. With no letters at all, survival comes first. */
const BIRTH_FIRST = new RegExp(`^(?:b|(?=.*[/_]s))${LIST}(?:[/_]?s${LIST}|[/_]${LIST})?$`)
const SURVIVAL_FIRST = new RegExp(`^(?:s|(?=.*[/_]))${LIST}(?:[/_]?b${LIST}|[/_]${LIST})?$`)

/** A birth or survival list such as `2-a34q`, as a test of a cell's neighbours. */
function parseList(list: string, type: NeighbourhoodType, text: string): Lives {
  const most = countNeighbours(type.mask)
  const lettersOfCount: (readonly string[] | undefined)[] = []
  const negated = new Set<string>()
  for (const [item, digit, minus, letters] of list.matchAll(/(\d)(-?)(\D*)/g)) {
    const count = Number(digit)
    const all = type === MOORE ? lettersFor(count) : []
    if (count > most)
      throw invalidRule(text, `A cell has ${most} ${type.name} neighbours, so no count can be ${count}.`)
    const stray = [...letters].find((letter) => !all.includes(letter)) ?? (minus && !letters ? minus : undefined)
    if (stray) {
      const choice =
        all.length > 0 ? `takes the letters ${all.join('')}, with or without a "-" first` : 'takes no letters'
      throw invalidRule(text, `${quote(stray)} cannot stand in ${quote(item)}: that count ${choice}.`)
    }
    if (minus) negated.add(digit)
    if (negated.has(digit) && lettersOfCount[count]) throw invalidRule(text, `List the count ${count} only once.`)
    const chosen = letters ? all.filter((letter) => letters.includes(letter) !== Boolean(minus)) : ['', ...all]
    lettersOfCount[count] = [...(lettersOfCount[count] ?? []), ...chosen]
  }
  return (neighbourhood) =>
    lettersOfCount[countNeighbours(neighbourhood & type.mask)]?.includes(
      type === MOORE ? letterOf(neighbourhood) : '',
    ) ?? false
}

/** In lower case, without spaces. One between two digits stays, and is refused: it may be where a file's cells begin. */
export const compacted = (spelling: string): string => spelling.toLowerCase().replace(/(?<!\d)\s+|\s+(?![\d\s])/g, '')

/** Undefined if the spelling does not have the form of birth and survival lists. */
function parseCounts(compact: string, text: string): Lives | undefined {
  const type = NEIGHBOURHOOD_TYPES.find(({ suffix }) => compact.endsWith(suffix.toLowerCase())) ?? MOORE
  const lists = compact.slice(0, compact.length - type.suffix.length)
  const birthFirst = BIRTH_FIRST.exec(lists)
  const match = birthFirst ?? SURVIVAL_FIRST.exec(lists)
  if (!match) return undefined
  const [first, second] = [match[1], match[2] ?? match[3] ?? ''].map((list) => parseList(list, type, text))
  const [born, survives] = birthFirst ? [first, second] : [second, first]
  return (neighbourhood) => (neighbourhood & CENTRE ? survives : born)(neighbourhood)
}

function parseMap(spelling: string, text: string): Lives {
  // A "+" that was not escaped in a URL arrives as a space.
  const digits = [...spelling.slice(3).replace(/==$/, '').replaceAll(' ', '+')].map((digit) => BASE_64.indexOf(digit))
  const type = NEIGHBOURHOOD_TYPES.find((each) => Math.ceil(mapOrder(each).length / 6) === digits.length)
  if (!type || digits.includes(-1)) {
    const cause = `MAP is followed by 86, 22 or 6 characters of base64; here ${digits.length} characters follow.`
    throw invalidRule(text, cause)
  }
  const lives = new Set(mapOrder(type).filter((_, i) => (digits[Math.floor(i / 6)] >> (5 - (i % 6))) & 1))
  return (neighbourhood) => lives.has(neighbourhood & (type.mask | CENTRE))
}

export const isMap = (spelling: string): boolean => /^map/i.test(spelling)

/**
 * Undefined if the spelling has neither form.
 * @param text What the caller wrote, for messages.
 */
export function parseLifeLike(spelling: string, text: string): LifeLikeRule | undefined {
  const lives = isMap(spelling) ? parseMap(spelling, text) : parseCounts(compacted(spelling), text)
  if (!lives) return undefined
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, neighbourhood) => Number(lives(neighbourhood)))
  const name = spellRule(table)
  return name === CONWAY.name ? CONWAY : makeRule(name, (neighbourhood) => table[neighbourhood] === 1)
}

/** A one-dimensional rule, with time running down the plane: live cells stay, and the three above decide a birth. */
export function parseWolfram(spelling: string, text: string): LifeLikeRule | undefined {
  const digits = /^(?:w|rule)(\d+)$/.exec(compacted(spelling))?.[1]
  if (digits === undefined) return undefined
  const number = Number(digits)
  if (number > 255) throw invalidRule(text, "Wolfram's rules are numbered from 0 to 255.")
  if (number % 2 === 1) throw unsupportedRule(text, "one of Wolfram's odd rules, under which an empty row comes alive")
  const isBorn = (neighbourhood: number): boolean => ((number >> (neighbourhood >> 6)) & 1) === 1
  return makeRule(`W${number}`, (neighbourhood) => (neighbourhood & CENTRE) !== 0 || isBorn(neighbourhood))
}

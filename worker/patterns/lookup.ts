/** Finding the library's entries by name and by apgcode. */

import { distance } from 'fastest-levenshtein'
import { quote, UnknownPatternError } from '../life/index.ts'
import { PATTERNS, PATTERNS_OF_ALL_RULES } from './entries/index.ts'
import type { NamedPattern } from './named-pattern.ts'

const MAX_SUGGESTIONS = 5

/** No name is near a longer text, and finding the nearest costs in proportion to it. */
const LONGEST_NAME = 64

/** A misspelling has at most one edit for so many of its letters. With more, one short word turns into another. */
const LETTERS_PER_EDIT = 4
const MAX_EDITS = 3

export const SEPARATORS = /[\s_-]+/

/** A word that is shorter than this is part of too many names to suggest any. */
const SHORTEST_PART = 3

/** What is left of a name without case, separators and punctuation: `Kok's Galaxy` is `koksgalaxy`. */
export const keyOf = (name: string): string => name.toLowerCase().replace(/[\s_'’(),/-]/g, '')

export const keysOf = ({ name, aliases }: NamedPattern): string[] => [name, ...aliases].map(keyOf)

// Both are made on first use, to keep them out of the Worker's start-up.
let byKey: Map<string, NamedPattern> | undefined
let byApgcode: Map<string | undefined, string> | undefined

/** The library's name for an object, given its canonical apgcode under Conway's rule. */
export function nameOfApgcode(apgcode: string): string | undefined {
  byApgcode ??= new Map(PATTERNS.filter((entry) => entry.apgcode).map((entry) => [entry.apgcode, entry.name]))
  return byApgcode.get(apgcode)
}

/** Edits from one key to another, where one swap of neighbouring letters counts as a single edit. Past MAX_EDITS it may say too few. */
function editsBetween(typed: string, key: string): number {
  if (Math.abs(typed.length - key.length) > MAX_EDITS) return Math.abs(typed.length - key.length)
  let at = 0
  while (at < typed.length && typed[at] === key[at]) at++
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2)
  return Math.min(distance(typed, key), 1 + distance(swapped, key))
}

/** The key of a name from each of its words on: `glidergun` and `gun`. */
function tailsOf(name: string): string[] {
  const words = name.split(SEPARATORS)
  return words.map((_, first) => keyOf(words.slice(first).join('')))
}

/**
 * Lower is nearer. Misspellings come first, then names that have the text at the start of a word, then names that are
 * words of the text, then kinds. Infinity is not near at all.
 * @param tails Of the text, as `tailsOf` gives them.
 */
function remotenessOf(entry: NamedPattern, tails: readonly string[]): number {
  const [key] = tails
  const keys = keysOf(entry)
  const edits = Math.min(...keys.map((other) => editsBetween(key, other)))
  if (edits <= Math.min(MAX_EDITS, key.length / LETTERS_PER_EDIT)) return edits
  if (key.length < SHORTEST_PART) return Number.POSITIVE_INFINITY
  const startsWord = (name: string): boolean => {
    // From within a name, the text may not stop partway through a later word: `seed` is no part of `do-see-do`.
    const words = name.split(SEPARATORS)
    return tailsOf(name).some((tail, i) => tail === key || (i === 0 ? tail : words[i]).startsWith(key))
  }
  // These tie, so the library's order puts the best known first.
  if (keys.some((other) => other.includes(key)) && [entry.name, ...entry.aliases].some(startsWord)) return LONGEST_NAME
  const isWords = (other: string): boolean =>
    tails.some((tail) => tail === other || (tail.startsWith(other) && tails.includes(tail.slice(other.length))))
  if (keys.some(isWords)) return LONGEST_NAME + edits
  return entry.classic && (startsWord(entry.kind) || isWords(keyOf(entry.kind)))
    ? 3 * LONGEST_NAME
    : Number.POSITIVE_INFINITY
}

function suggestionsFor(name: string): string[] {
  const tails = tailsOf(name.slice(0, LONGEST_NAME))
  return PATTERNS_OF_ALL_RULES.map((entry) => ({ name: entry.name, remoteness: remotenessOf(entry, tails) }))
    .filter(({ remoteness }) => Number.isFinite(remoteness))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, MAX_SUGGESTIONS)
    .map((near) => near.name)
}

/** The entry with this name or alias. @throws UnknownPatternError with the nearest names. */
export function entryOfName(name: string): NamedPattern {
  byKey ??= new Map(PATTERNS_OF_ALL_RULES.flatMap((entry) => keysOf(entry).map((key) => [key, entry] as const)))
  const entry = byKey.get(keyOf(name))
  if (entry) return entry
  const suggestions = suggestionsFor(name)
  const guess = suggestions.length > 0 ? ` Did you mean ${suggestions[0]}?` : ''
  throw new UnknownPatternError(
    `The library has no pattern named ${quote(name)}.${guess} Use a name from its list, or send the cells as RLE.`,
    suggestions,
  )
}

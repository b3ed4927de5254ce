/** Finding the library's entries by what is known of them. */

import { PATTERNS_OF_ALL_RULES } from './entries/index.ts'
import { keyOf, keysOf, SEPARATORS } from './lookup.ts'
import type { NamedPattern } from './named-pattern.ts'

interface Searchable {
  readonly entry: NamedPattern
  readonly keys: readonly string[]
  /** The keys and the kind. A word may stand anywhere in them. */
  readonly titles: string
  /** All else, with a space before each word. A word must start one of these. */
  readonly prose: string
}

function searchableOf(entry: NamedPattern): Searchable {
  const keys = keysOf(entry)
  const prose = ['', entry.discoverer, entry.year, entry.description].join(' ').toLowerCase()
  return { entry, keys, titles: [...keys, keyOf(entry.kind)].join(' '), prose: prose.replace(/['’(),/-]/g, '') }
}

let index: readonly Searchable[] | undefined

/** The word, and what it may be the plural of: `guns`, `foxes`, `loaves`, `bakeries`, `lives`. */
function formsOf(word: string): string[] {
  if (word.length <= 3 || !word.endsWith('s')) return [word]
  const singulars = [/ves$/.test(word) && `${word.slice(0, -3)}f`, /ies$/.test(word) && `${word.slice(0, -3)}y`]
  const stem = /(?:x|s|ch|sh)es$/.test(word) ? word.slice(0, -2) : word.slice(0, -1)
  return [word, stem, ...singulars.filter((singular) => singular !== false)]
}

/**
 * The entries that hold every word of the query, or its singular. One that it names comes first, then those that have
 * it in a name or as their kind, then the rest, each in the library's order.
 */
export function searchEntries(query: string): NamedPattern[] {
  const whole = keyOf(query)
  if (whole === '') return [...PATTERNS_OF_ALL_RULES]
  index ??= PATTERNS_OF_ALL_RULES.map(searchableOf)
  const names = formsOf(whole)
  const words = [...new Set(query.split(SEPARATORS).map(keyOf))].map(formsOf)
  const rankOf = ({ entry, keys, titles, prose }: Searchable): number => {
    const named = names.findIndex((name) => keys.includes(name))
    if (named >= 0) return named === 0 ? 0 : 1
    if (words.every((forms) => forms.some((form) => titles.includes(form)))) return 2
    const isFound = (form: string): boolean => titles.includes(form) || prose.includes(` ${form}`)
    return words.every((forms) => forms.some(isFound)) || entry.apgcode?.replace('_', '') === whole ? 3 : -1
  }
  return index
    .map((searchable) => ({ entry: searchable.entry, rank: rankOf(searchable) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry)
}

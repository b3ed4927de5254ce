/** Telling which known name a caller meant. */

import { distance } from 'fastest-levenshtein'
import { InvalidRequestError, quote } from '../../life/index.ts'

/** Enough to tell that a name is unknown, and to show it. Comparing names costs in proportion to their length. */
export const MAX_NAME_LENGTH = 64

/** A shorter word is the start of too many names, and one edit away from too many. */
const SHORTEST_GUESS = 3

const lettersOf = (word: string): string => [...word].sort().join('')

/** Whether a word is a name with one slip in it: of case, of one letter, or of the letters' order. */
export function isMisspelling(word: string, name: string): boolean {
  const [typed, meant] = [word.toLowerCase(), name.toLowerCase()]
  if (typed.length <= SHORTEST_GUESS || typed.length > MAX_NAME_LENGTH) return typed === meant
  return distance(typed, meant) <= 1 || lettersOf(typed) === lettersOf(meant)
}

/** The known name that a word is a misspelling or the start of, if there is one. */
export function closeName(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, MAX_NAME_LENGTH).toLowerCase()
  const stem = typed.replace(/s$/, '')
  const editsTo = (name: string): number => distance(typed, name.toLowerCase())
  const isClose = (name: string): boolean =>
    isMisspelling(typed, name) ||
    editsTo(name) <= Math.max(typed.length, name.length) / 4 ||
    (stem.length >= SHORTEST_GUESS && name.toLowerCase().startsWith(stem))
  return known.filter(isClose).sort((a, b) => editsTo(a) - editsTo(b))[0]
}

export function unknownField(given: string, known: readonly string[]): InvalidRequestError {
  const name = given.slice(0, MAX_NAME_LENGTH)
  const meant = closeName(name, known)
  const list = known.length === 0 ? 'None is taken here.' : `The fields are ${known.join(', ')}.`
  return new InvalidRequestError(
    `There is no field ${quote(name)}. ${meant ? `Did you mean ${meant}? ` : ''}${list}`,
    name,
  )
}

/** From a name to cells. */

import { patternNameIn, place, readPattern, type Source } from '../formats/index.ts'
import type { Budget, Universe } from '../life/index.ts'
import { readCatagolueAddress } from './catagolue.ts'
import { entryOfName } from './lookup.ts'

function sourceOfName(given: string, budget: Budget): Source {
  const { name, discoverer, description, rule, rle } = entryOfName(given)
  const notes = { name, author: discoverer, comments: [description] }
  const text = rule ? `x = 0, y = 0, rule = ${rule}\n${rle}` : rle
  return { ...readPattern(new TextEncoder().encode(text), budget), notes }
}

/** A library pattern at generation 0, under its rule on the infinite plane. @throws UnknownPatternError */
export const universeOfName = (name: string, budget: Budget): Universe => place(sourceOfName(name, budget), {})

/** Reads the `pattern` field: a file in any format, a Catagolue object's address, or a name from the library. */
export function readPatternOrName(text: Uint8Array, budget: Budget, states: number): Source {
  const object = readCatagolueAddress(text, budget)
  if (object) return object
  const name = patternNameIn(text, states)
  return name === undefined ? readPattern(text, budget, states) : sourceOfName(name, budget)
}

/** Catagolue's pages for objects, as patterns: `https://catagolue.hatsya.com/object/xq4_153/b36s23`, or its path. */

import { readPattern, type Source } from '../formats/index.ts'
import { skipSpace, stringOf } from '../formats/text/bytes.ts'
import type { Budget } from '../life/index.ts'

/** Far more than any address that Catagolue serves. */
const MAX_ADDRESS_BYTES = 2 ** 16

const OPENING = /^(?:https?:\/\/|catagolue\.|\/|object\/|x[spq]\d+_|yl\d+_|ov_[spq]|zz_)/i
const OPENING_BYTES = 16

const SITE = String.raw`(?:https?://)?(?:catagolue\.(?:hatsya\.com|appspot\.com)|gol\.hatsya\.co\.uk)`
const ADDRESS = new RegExp(
  String.raw`^(?:(?:${SITE})?/?object/|/)?((?:x[spq]\d+|yl\d+|ov|zz)_\w+)(?:/([\w-]+)?)?/?(?:[?#]\S*)?$`,
  'i',
)

/** The object's cells, with its rule if the address has one; undefined for any other text. Nothing is fetched. */
export function readCatagolueAddress(text: Uint8Array, budget: Budget): Source | undefined {
  if (text.length > MAX_ADDRESS_BYTES) return undefined
  const start = skipSpace(text, 0)
  if (!OPENING.test(stringOf(text, start, Math.min(text.length, start + OPENING_BYTES)))) return undefined
  const address = new TextDecoder().decode(text).trim()
  const [, apgcode, rule] = ADDRESS.exec(address) ?? []
  if (!apgcode || !address.includes('/')) return undefined
  return { ...readPattern(new TextEncoder().encode(apgcode), budget), ...(rule && { rule }) }
}

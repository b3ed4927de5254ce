/** Counting and bounding the dense engine's live cells. */

import { Extent } from '../finite/extent'
import { Fuel } from '../machine'
import { Dense } from './layout'

export function densePopulation(): u32 {
  let population: u64 = 0
  for (let word: u32 = 0; word < Dense.words; word++) {
    const mask = Dense.mask(word)
    const end = Dense.wordAt(word, Dense.height)
    for (let at = Dense.wordAt(word, 1); at <= end; at += 16) {
      const cells = v128.and(v128.load(at), mask)
      population += popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1))
    }
  }
  Fuel.left -= 2 * Dense.words * Dense.height
  return <u32>population
}

/** Fills EXTENT. */
export function denseMeasure(): void {
  Extent.clear()
  for (let word: u32 = 0; word < Dense.words; word++) {
    const mask = Dense.mask(word)
    const column = Dense.wordAt(word, 0)
    let top: u32 = 1
    let bottom = Dense.height
    while (top <= bottom && !v128.any_true(v128.and(v128.load(column + top * 16), mask))) top++
    if (top > bottom) continue
    while (!v128.any_true(v128.and(v128.load(column + bottom * 16), mask))) bottom--
    let anyRow = i64x2.splat(0)
    for (let y = top; y <= bottom; y++) anyRow = v128.or(anyRow, v128.load(column + y * 16))
    const low = i64x2.extract_lane(v128.and(anyRow, mask), 0)
    const high = i64x2.extract_lane(v128.and(anyRow, mask), 1)
    const firstBit = <u32>(low !== 0 ? ctz(low) : 64 + ctz(high))
    const lastBit = <u32>(high !== 0 ? 127 - clz(high) : 63 - clz(low))
    Extent.include(firstBit * Dense.words + word, top, lastBit * Dense.words + word, bottom)
  }
  Fuel.left -= Dense.words * Dense.height
}

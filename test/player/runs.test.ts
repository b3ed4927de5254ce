/** The player's own RLE and integers, against the library's. */

import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { readRuns, setCell, writeRuns } from '../../site/src/player/frames/runs.ts'
import { parseInteger } from '../../site/src/player/geometry.ts'
import { readUniverse, toPoints, toText } from '../../worker/library.ts'

const STROKES = fc.array(fc.tuple(fc.bigInt(0n, 6n), fc.bigInt(0n, 3n), fc.nat(3)), { maxLength: 80, size: 'max' })

it.each([
  { place: 'around the origin', shift: -2n, world: { rule: 'B3/S23' } },
  { place: 'past 2^53', shift: -(10n ** 30n), world: { rule: 'B3/S23' } },
  { place: 'on an odd torus', shift: 0n, world: { rule: 'B36/S23', grid: 'T7,5', width: 7, height: 5 } },
  { place: 'on a shifted torus', shift: 1n, world: { rule: 'B3/S23', grid: 'T8+2,6', width: 8, height: 6 } },
  { place: 'on a tube', shift: 0n, world: { rule: 'B3/S23', grid: 'T0,5', width: 0, height: 5 } },
  { place: 'in 256 states', shift: -2n, world: { rule: '/2/256', states: 256 }, pens: [0, 24, 25, 255] },
  { place: 'with History', shift: -2n, world: { rule: 'LifeHistory', states: 7 }, pens: [0, 1, 2, 4] },
])('writes and reads a drawing $place as the library does', async ({ shift, world, pens = [0, 0, 1, 1] }) => {
  const holds = (strokes) => {
    const [runs, live] = [[], new Map()]
    for (const [x, y, pen] of strokes) {
      setCell(runs, { x: x + shift, y: y + shift }, pens[pen])
      live[pens[pen] ? 'set' : 'delete'](`${x + shift},${y + shift}`, pens[pen])
    }
    const file = writeRuns(runs, world)
    const universe = readUniverse({ pattern: file })
    expect(new Map(toPoints(universe).map(([x, y, state = 1]) => [`${x},${y}`, Number(state)]))).toEqual(live)
    expect(readRuns(toText(universe, 'rle'))).toEqual(readRuns(file))
  }
  await fc.assert(fc.property(STROKES, holds), { seed: 1 })
})

it.each([
  ['1e18', 10n ** 18n],
  ['2.5e3', 2500n],
  ['2^64', 2n ** 64n],
  [' 1,000,000 ', 1_000_000n],
  ['9007199254740993', 2n ** 53n + 1n],
  ['2.55e1', undefined],
  ['9^999999999', undefined],
  ['', undefined],
])('reads "%s" as %s', (text, value) => expect(parseInteger(text)).toBe(value))

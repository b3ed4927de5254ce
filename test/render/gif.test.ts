import { expect, it } from 'vitest'
import { Budget, readUniverse, toFrames, toGif } from '../../worker/library.ts'
import { CONWAY, INFINITE, RowBuilder } from '../../worker/life/index.ts'
import { planAnimation } from '../../worker/render/gif/animation.ts'
import { renderGif } from '../../worker/render/index.ts'
import { BLOCK, GLIDER, GLIDER_GUN, moved, picture, R_PENTOMINO, seededRandom, soup } from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { decodeGif, inside, litCells, litPixels, RED } from './decode.ts'

const WINDOW = { x: -8, y: -8, width: 24, height: 20 }
const LIGHTWEIGHT = picture(['.O..O', 'O', 'O...O', 'OOOO'])
const PENTADECATHLON = picture(['..O....O', 'OO.OOOO.OO', '..O....O'])

const BOXED_GUN = moved(GLIDER_GUN, 12, 15)

const framesOf = (input, options, budget) =>
  decodeGif(toGif(readUniverse(input), { ...RED, ...options }, budget)).frames

it.each(['black', 'transparent'])('shows each asked generation on a %s background', (background) => {
  const universe = readUniverse({ points: R_PENTOMINO })
  const options = { ...RED, background, window: WINDOW, size: 192, start: 2, step: 3, count: 8, delay: 120 }
  const { frames, loopsForever } = decodeGif(toGif(universe, options))
  expect(loopsForever).toBe(true)
  expect(frames.map(({ delay }) => delay)).toEqual(Array(8).fill(120))
  frames.forEach((frame, i) => {
    expect(litCells(frame, WINDOW)).toEqual(
      inside(reference(R_PENTOMINO, universe.rule, universe.grid, 2 + 3 * i), WINDOW),
    )
  })
})

it.each([
  ['a block', { points: BLOCK }, {}, 1],
  ['a blinker', { points: picture(['OOO']) }, {}, 2],
  ['a pentadecathlon', { points: PENTADECATHLON }, {}, 15],
  ['a pentadecathlon in steps of 6', { points: PENTADECATHLON }, { step: 6 }, 5],
  ['a glider on a torus', { points: GLIDER, edges: 'wrap', width: 8, height: 8 }, {}, 32],
  ['a gun', { points: GLIDER_GUN }, {}, 30],
  ['a gun on a dead plane', { points: BOXED_GUN, grid: 'P60,40' }, {}, 60],
  ['a gun with a stream', { points: GLIDER_GUN }, { start: 200 }, 30],
  ['a gun in a window', { points: GLIDER_GUN }, { window: { x: -2, y: -2, width: 60, height: 40 } }, 30],
])('loops %s without a jump', (_, input, options, count) => {
  const universe = readUniverse(input)
  const step = options.step ?? 1
  const plan = planAnimation(universe, exact(options), new Budget())
  const window = Object.fromEntries(Object.entries(plan.window).map(([name, value]) => [name, Number(value)]))
  const frames = framesOf(input, options)
  expect(frames).toHaveLength(count)
  // One generation more than the GIF has: the first frame must be what truly follows the last.
  const { points } = input
  let cells = reference(points, universe.rule, universe.grid, Number(plan.first.generation))
  for (const frame of [...frames, frames[0]]) {
    expect(litCells(frame, window)).toEqual(inside(cells, window))
    if (points !== GLIDER_GUN) expect(inside(cells, window)).toEqual(cells)
    cells = reference(cells, universe.rule, universe.grid, step)
  }
})

/** Options as the renderer takes them, with bigints. */
function exact({ start = 0, step = 1, window }) {
  const box = window && Object.fromEntries(Object.entries(window).map(([name, value]) => [name, BigInt(value)]))
  return { start: BigInt(start), step: BigInt(step), window: box }
}

it("lets a gun's gliders leave by the edge, and keeps the gun clear of it", () => {
  const frames = framesOf({ points: GLIDER_GUN }, { size: 96 })
  const lit = frames.flatMap(litPixels)
  expect(lit.some(([x, y]) => y === frames[0].height - 1 || x === frames[0].width - 1)).toBe(true)
  expect(lit.some(([x, y]) => x === 0 || y === 0)).toBe(false)
})

it.each([
  ['glider', GLIDER, 5],
  ['lightweight spaceship', LIGHTWEIGHT, 9],
])('follows a %s, whole in every frame', (_, points, population) => {
  const options = { size: 120, gridlines: true }
  const [loop, longer] = [framesOf({ points }, options), framesOf({ points }, { ...options, count: 41 })]
  expect(loop).toHaveLength(4)
  for (const [i, { data }] of longer.entries()) expect(Buffer.compare(data, loop[i % 4].data)).toBe(0)
  expect(Buffer.compare(loop[0].data, loop[1].data)).not.toBe(0)
  for (const frame of loop) {
    const lit = litPixels(frame)
    expect(lit.length).toBeGreaterThan(population * 49)
    expect(lit.every(([x, y]) => x > 9 && y > 9 && x < frame.width - 9 && y < frame.height - 9)).toBe(true)
  }
})

it('follows a spaceship over steps of 10^18', () => {
  const frames = framesOf({ points: GLIDER }, { step: 10n ** 18n, count: 2, size: 90, gridlines: false })
  expect(frames.map((frame) => litPixels(frame).length)).toEqual([500, 500])
})

it.each([
  ['a methuselah', { points: R_PENTOMINO }],
  ['a pattern that dies', { pattern: '6bo$2o$bo3b3o!' }],
  ['a puffer', { pattern: '3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!' }],
])('shows the first 100 generations of %s', (_, input) => {
  const { first, count } = planAnimation(readUniverse(input), {}, new Budget())
  expect([first.generation, count]).toEqual([0n, 100])
  expect(framesOf(input, { size: 64 })).toHaveLength(100)
})

it('animates a pattern 10^11 cells wide', () => {
  const frames = framesOf({ points: GLIDER_GUN }, { start: 10n ** 12n, size: 64 }, new Budget(3e9))
  expect(frames).toHaveLength(100)
  expect(litPixels(frames[99]).length).toBeGreaterThan(50)
})

it('is cut short by the budget or the limit, unless the count was chosen', () => {
  const universe = readUniverse({ points: soup(100, 100, 1), edges: 'wrap' })
  for (const [limit, work, code] of [
    [1e9, 3e7, 'budget-exceeded'],
    [1e5, 1e10, 'output-too-large'],
  ]) {
    const bytes = Buffer.concat(renderGif(universe, {}, limit, new Budget(work)))
    const { length } = decodeGif(bytes).frames
    expect(length).toBeGreaterThan(1)
    expect(length).toBeLessThan(100)
    expect(bytes.length).toBeLessThanOrEqual(limit)
    expect(() => renderGif(universe, { count: 100 }, limit, new Budget(work))).toThrow(
      expect.objectContaining({ code }),
    )
  }
})

it('shows one frame at a time of a pattern that would fill the memory', () => {
  const [builder, random] = [new RowBuilder(new Budget()), seededRandom(1)]
  for (let y = 0; y < 6000; y++) for (let x = 0; x < 6000; x += 32) builder.addBits(x, y, random() * 2 ** 32)
  const universe = { pattern: builder.finish(), rule: CONWAY, grid: INFINITE, generation: 0n }
  expect(toFrames(universe)).toHaveLength(1)
  expect(decodeGif(toGif(universe)).frames).toHaveLength(1)
  expect(() => toGif(universe, { count: 2 })).toThrow(/no memory for another frame/)
})

it('refuses too many pixels before drawing any', () => {
  const budget = new Budget()
  const options = { window: WINDOW, size: 2048, count: 1000 }
  expect(() => toGif(readUniverse({ points: GLIDER }), options, budget)).toThrow(/1000 frames of 2048 x 1707/)
  expect(budget.spent).toBe(0)
})

it.each([
  ['the frame limit', 'T32,18', {}, [2n, 576]],
  ['the limit on pixels', 'T20,20', { size: 2048 }, [2n, 40]],
  ['the frame limit, in the steps that were asked for', 'T32,18', { step: 3n }, [3n, 384]],
])('takes a longer step round a loop that would pass %s', (_, grid, options, expected) => {
  const { step, count } = planAnimation(readUniverse({ points: GLIDER, grid }), options, new Budget(3e9))
  expect([step, count]).toEqual(expected)
})

it('draws a long loop whole, but keeps to a step that was given', () => {
  const universe = readUniverse({ points: GLIDER, grid: 'T32,18' })
  const draw = (options) => decodeGif(Buffer.concat(renderGif(universe, options, 1e8, new Budget(3e9)))).frames
  const frames = draw({ ...RED, size: 32 })
  const last = litPixels(frames.at(-1))
  expect(frames).toHaveLength(576)
  expect(reference(last, universe.rule, universe.grid, 2)).toEqual(litPixels(frames[0]))
  expect(draw({ size: 32, step: 1n })).toHaveLength(100)
})

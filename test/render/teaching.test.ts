/** Strips, changes, neighbour counts and charts, read back and compared with the plain stepper. */

import { describe, expect, it } from 'vitest'
import {
  Budget,
  evolve,
  readUniverse,
  toChartSvg,
  toPng,
  toPoints,
  toStripPng,
  toStripSvg,
  toSvg,
} from '../../worker/library.ts'
import { soup } from '../support/cells.ts'
import { decodePng, litCells, pixelAt, svgCells } from './decode.ts'

const WINDOW = { x: -2, y: -2, width: 12, height: 12 }
const COLOURS = { foreground: '00ff00', births: '0000ff', deaths: 'ff0000', background: '000000' }
const SOUP = readUniverse({ points: soup(8, 8, 3) })
const GLIDER = readUniverse({ pattern: 'glider' })

const cellsAt = (universe, generation) => new Set(toPoints(evolve(universe, generation)).map(String))
const PLACES = Array.from({ length: 144 }, (_, i) => [(i % 12) - 2, Math.floor(i / 12) - 2])

describe('changes', () => {
  it.each([
    ['next', 2, 3, { 11: '0,255,0', 10: '255,0,0', 1: '0,0,102', 0: '0,0,0' }],
    ['previous', 2, 1, { 11: '0,255,0', 10: '0,0,255', 1: '102,0,0', 0: '0,0,0' }],
    ['previous', 0, 0, { 11: '0,255,0', 0: '0,0,0' }],
  ])('%s at generation %d colours each cell by both generations', (changes, start, other, colours) => {
    const image = decodePng(toPng(SOUP, { ...COLOURS, window: WINDOW, size: 120, start, changes }))
    const [now, then] = [cellsAt(SOUP, start), cellsAt(SOUP, other)]
    for (const [x, y] of PLACES) {
      const colour = colours[10 * now.has(`${x},${y}`) + then.has(`${x},${y}`)]
      expect(String(pixelAt(image, (x + 2) * 10 + 5, (y + 2) * 10 + 5))).toBe(`${colour},255`)
    }
  })

  it('are the only translucent cells on a transparent background', () => {
    const window = { x: 0, y: 0, width: 4, height: 4 }
    const image = decodePng(toPng(GLIDER, { ...COLOURS, background: 'transparent', window, size: 40, changes: 'next' }))
    expect([pixelAt(image, 5, 5)[3], pixelAt(image, 5, 15), pixelAt(image, 25, 15)]).toEqual([
      0,
      [0, 0, 255, 64],
      [0, 255, 0, 255],
    ])
  })

  it('name a colour that is none', () => {
    expect(() => toSvg(GLIDER, { changes: 'next', births: '"/><script>' })).toThrow(
      expect.objectContaining({ field: 'births' }),
    )
  })
})

describe('neighbours', () => {
  const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy])).filter(([dx, dy]) => dx || dy)

  it.each([
    [{}, () => true],
    [{ grid: 'T8,8' }, () => true],
    [{ grid: 'P8,8' }, () => true],
    [{ rule: 'B2/S34H' }, ([dx, dy]) => dx !== -dy],
    [{ rule: 'B2/S013V' }, ([dx, dy]) => dx * dy === 0],
  ])('are counted as %j does', (setting, counts) => {
    const universe = readUniverse({ points: soup(8, 8, 3), ...setting })
    const cells = cellsAt(universe, 1)
    const isAlive = (x, y) => cells.has(setting.grid === 'T8,8' ? `${(x + 8) % 8},${(y + 8) % 8}` : `${x},${y}`)
    const expected = PLACES.filter((place) => !setting.grid || place.every((at) => at >= 0 && at < 8))
      .map(([x, y]) => [x, y, AROUND.filter(counts).filter(([dx, dy]) => isAlive(x + dx, y + dy)).length])
      .filter(([x, y, count]) => count > 0 || isAlive(x, y))
    const svg = toSvg(universe, { window: WINDOW, start: 1, neighbours: true })
    const written = [...svg.matchAll(/<text x="(\d+)" y="(\d+)">(\d)/g)].map(([, x, y, count]) => [
      x / 20 - 2,
      y / 20 - 2,
      +count,
    ])
    expect(written.sort()).toEqual(expected.sort())
  })

  it('look alike in a PNG exactly where they are equal', () => {
    const blinker = readUniverse({ board: [[1, 1, 1]] })
    const image = decodePng(
      toPng(blinker, { window: { x: -1, y: -1, width: 5, height: 1 }, size: 100, neighbours: true, gridlines: false }),
    )
    const glyphs = [0, 1, 2, 3, 4].map((cell) =>
      String(Array.from({ length: 400 }, (_, i) => pixelAt(image, cell * 20 + (i % 20), Math.floor(i / 20)))),
    )
    expect(glyphs.map((glyph) => glyphs.indexOf(glyph))).toEqual([0, 1, 2, 1, 0])
  })

  it('are refused where no digit fits', () => {
    expect(() => toSvg(SOUP, { neighbours: true, size: 100 })).toThrow(/needs 10 pixels.*larger size/)
  })
})

describe('a strip', () => {
  const panelsOf = (svg) =>
    [...svg.matchAll(/<svg x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"(.*?)<\/svg>/gs)].map(
      ([, left, top, width, height, body]) => ({
        left: +left,
        top: +top,
        width: +width,
        height: +height,
        body,
      }),
    )
  const labelsOf = (svg) => [...svg.matchAll(/>([+\d]+)<\/text>/g)].map(([, label]) => label)
  const inWindow = (generation) => PLACES.filter((place) => cellsAt(SOUP, generation).has(String(place)))

  it('shows each generation, in the same places as SVG and as PNG', () => {
    const options = { foreground: 'ff0000', window: WINDOW, start: 1, step: 3, count: 5, columns: 3 }
    const [svg, image] = [toStripSvg(SOUP, options), decodePng(toStripPng(SOUP, options))]
    expect(labelsOf(svg)).toEqual(['1', '4', '7', '10', '13'])
    expect(panelsOf(svg)).toHaveLength(5)
    panelsOf(svg).forEach(({ left, top, width, height, body }, i) => {
      expect(svgCells(body).map(([x, y]) => [x - 2, y - 2])).toEqual(inWindow(1 + 3 * i))
      const rows = Array.from({ length: height }, (_, y) => ((top + y) * image.width + left) * 4)
      const data = Buffer.concat(rows.map((at) => image.data.subarray(at, at + width * 4)))
      expect(litCells({ width, height, data }, WINDOW)).toEqual(inWindow(1 + 3 * i))
    })
  })

  it.each([0, 1])('from generation %d compares each with the one just before it', (start) => {
    const options = { window: WINDOW, changes: 'previous' }
    const pathsOf = (svg) => svg.match(/d="M0 \.5[^"]*"/g)
    expect(
      panelsOf(toStripSvg(SOUP, { ...options, start, step: 3, count: 3 })).map(({ body }) => pathsOf(body)),
    ).toEqual([0, 3, 6].map((later) => pathsOf(toSvg(SOUP, { ...options, start: start + later }))))
  })

  it.each([
    [{ pattern: 'max' }, { step: 10n ** 12n, count: 7 }],
    [{ points: [] }, { count: 100 }],
    [{ board: [], edges: 'dead' }, {}],
    [{ pattern: 'glider' }, { window: { x: 0, y: 0, width: 10n ** 30n, height: 1 }, count: 3 }],
    [{ pattern: 'glider' }, { window: { x: 0, y: 0, width: 1, height: 5000 }, count: 3 }],
  ])('keeps within its size (%#)', (input, options) => {
    const { width, height } = decodePng(toStripPng(readUniverse(input), { ...options, size: 700 }))
    expect(Math.max(width, height)).toBeLessThanOrEqual(700)
    expect(Math.max(width, height)).toBeGreaterThan(400)
  })

  it('counts from the first generation where the numbers are too long', () => {
    expect(labelsOf(toStripSvg(GLIDER, { start: 2n ** 200n, count: 3 }))).toEqual(['+0', '+1', '+2'])
  })

  it('is refused where the generations have no room, or the budget ends', () => {
    expect(() => toStripSvg(GLIDER, { count: 100, size: 100 })).toThrow(expect.objectContaining({ field: 'size' }))
    expect(() => toStripPng(GLIDER, {}, new Budget(1e6))).toThrow(expect.objectContaining({ code: 'budget-exceeded' }))
  })
})

describe('a chart', () => {
  it('says how far its run came when there is no second point', () => {
    const reached = (options) => {
      try {
        toChartSvg(readUniverse({ pattern: 'acorn' }), { step: 5000, ...options }, new Budget(3e6))
      } catch (error) {
        return error.generation
      }
    }
    expect(reached({})).toBeGreaterThan(0n)
    expect(reached({})).toBe(reached({ count: 201 }))
  })

  const pointsOf = (svg) =>
    /<polyline[^>]* points="([^"]*)"/
      .exec(svg)[1]
      .split(' ')
      .map((point) => point.split(',').map(Number))

  it.each([
    ['r-pentomino', 10n, 7n],
    ['max', 10n ** 18n, 10n ** 17n],
  ])('of %s can be read off against its ticks', (pattern, start, step) => {
    const universe = readUniverse({ pattern })
    const svg = toChartSvg(universe, { start, step, count: 20 })
    const ticks = [...svg.matchAll(/y="([\d.]+)" dy="4" text-anchor="end">([^<]+)/g)].map(([, y, text]) => [+y, +text])
    const [[bottom], [top, most]] = [ticks[0], ticks.at(-1)]
    expect(pointsOf(svg)).toHaveLength(20)
    pointsOf(svg).forEach(([, y], i) => {
      const { population } = evolve(universe, start + step * BigInt(i)).pattern
      expect((bottom - y) / (bottom - top)).toBeCloseTo(Number(population) / most, 2)
    })
  })

  it('is flat for no cells, and keeps its title text', () => {
    const svg = toChartSvg(readUniverse({ points: [] }), { title: '<b>' })
    expect(new Set(pointsOf(svg).map(([, y]) => y)).size).toBe(1)
    expect(svg).toContain('<title>&#60;b&#62;</title>')
  })

  it('ends where the budget does, unless the count is given', () => {
    const [acorn, step] = [readUniverse({ pattern: 'acorn' }), 20]
    expect(pointsOf(toChartSvg(acorn, { step }, new Budget(1e6))).length).toBeLessThan(201)
    expect(() => toChartSvg(acorn, { step, count: 201 }, new Budget(1e6))).toThrow(
      expect.objectContaining({ code: 'budget-exceeded' }),
    )
  })
})

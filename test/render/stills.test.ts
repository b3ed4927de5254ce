import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Budget, readUniverse, toFrames, toGif, toPng, toSvg } from '../../worker/library.ts'
import { renderSvg } from '../../worker/render/index.ts'
import { arbitraryCells, GLIDER, GLIDER_GUN, moved, SEEDED, sorted, soup } from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { decodeGif, decodePng, inside, litCells, litPixels, pixelAt, RED, svgCells } from './decode.ts'

const glider = readUniverse({ points: GLIDER })

const RASTERS = {
  png: (universe, options) => decodePng(toPng(universe, options)),
  gif: (universe, options) => decodeGif(toGif(universe, { ...options, count: 1 })).frames[0],
}

const side = fc.integer({ min: 1, max: 50 })
const corner = fc.integer({ min: -30, max: 10 })
const arbitraryWindow = fc.record({ x: corner, y: corner, width: side, height: side })

describe.each(Object.entries(RASTERS))('%s', (_, render) => {
  it('shows the cells of any window at any size', async () => {
    const size = fc.integer({ min: 200, max: 400 })
    await fc.assert(
      fc.property(arbitraryCells(20), arbitraryWindow, size, fc.nat(5), (points, window, size, start) => {
        const universe = readUniverse({ points })
        const image = render(universe, { ...RED, window, size, start })
        expect(Math.max(image.width, image.height)).toBe(size)
        expect(litCells(image, window)).toEqual(inside(reference(points, universe.rule, universe.grid, start), window))
      }),
      SEEDED,
    )
  })

  it('shows a finite grid whole, under any rule', () => {
    const points = soup(9, 9, 3)
    const universe = readUniverse({ points, rule: 'B036/S23', edges: 'wrap', width: 30, height: 20 })
    const image = render(universe, { ...RED, start: 3, size: 30 })
    expect([image.width, image.height]).toEqual([30, 20])
    expect(litPixels(image)).toEqual(reference(points, universe.rule, universe.grid, 3))
  })

  it('draws squares of cells where cells outnumber pixels', () => {
    const points = soup(256, 128, 1, 0.01)
    const image = render(readUniverse({ points, edges: 'dead', width: 256, height: 128 }), { ...RED, size: 32 })
    expect(litPixels(image)).toEqual(sorted(points.map(([x, y]) => [x >> 3, y >> 3])))
  })

  it('fits a stream 10^11 cells long with little work, and a margin', () => {
    const lit = litPixels(render(readUniverse({ points: GLIDER_GUN }), { ...RED, start: 10n ** 12n, size: 200 }))
    expect(lit.every(([x, y]) => Math.abs(x - y) <= 8)).toBe(true)
    expect(lit[0][1]).toBeGreaterThan(0)
    expect(lit[0][1]).toBeLessThan(20)
    expect(lit.at(-1)[1]).toBeGreaterThan(180)
    expect(lit.at(-1)[1]).toBeLessThan(199)
  })

  it('centres a small pattern', () => {
    const lit = litPixels(render(glider, { ...RED, size: 270, gridlines: false }))
    expect([lit[0][1], lit.at(-1)]).toEqual([90, [179, 179]])
  })

  it('takes colours, and draws grid lines only where they fit', () => {
    const options = { window: { x: 0, y: 0, width: 4, height: 4 }, foreground: '#F80', background: 'Navy' }
    const [orange, navy] = ['255,136,0,255', '0,0,128,255']
    const at = (more, x, y) => String(pixelAt(render(glider, { ...options, ...more }), x, y))
    expect([at({ size: 40 }, 15, 5), at({ size: 40 }, 5, 5)]).toEqual([orange, navy])
    expect([orange, navy]).not.toContain(at({ size: 40 }, 10, 5))
    expect(at({ size: 40, gridlines: false }, 10, 5)).toBe(orange)
    expect(at({ size: 16 }, 4, 1)).toBe(orange)
    expect(at({ size: 16, gridlines: true }, 4, 1)).not.toBe(orange)
    expect(pixelAt(render(glider, { ...options, background: 'transparent' }), 5, 5)[3]).toBe(0)
    expect(at({ size: 40, background: 'transparent' }, 15, 5)).toBe(orange)
  })

  it.each([{}, { foreground: 'black' }, { foreground: 'white' }, { background: 'white' }, { background: 'black' }])(
    'keeps cells apart from the background with %j',
    (colours) => {
      const image = render(glider, { ...colours, window: { x: 0, y: 0, width: 2, height: 1 }, size: 20 })
      expect(Math.abs(pixelAt(image, 5, 5)[1] - pixelAt(image, 15, 5)[1])).toBeGreaterThan(128)
    },
  )

  it('draws no cells as an empty picture', () => {
    expect(litPixels(render(readUniverse({ points: [] }), RED))).toEqual([])
  })
})

describe('svg', () => {
  it('strokes the cells of any window', async () => {
    await fc.assert(
      fc.property(arbitraryCells(20), arbitraryWindow, (points, window) => {
        const svg = toSvg(readUniverse({ points }), { window })
        expect(svg).toContain(`viewBox="0 0 ${window.width} ${window.height}"`)
        expect(moved(svgCells(svg), window.x, window.y)).toEqual(inside(points, window))
      }),
      SEEDED,
    )
  })

  it('keeps a title as text, without characters that XML forbids', () => {
    expect(toSvg(glider, { title: '</title><b a="é">&\u0000\ud800' })).toContain(
      '<title>&#60;/title&#62;&#60;b a=&#34;é&#34;&#62;&#38;  </title>',
    )
  })

  it('refuses to pass the limit', () => {
    expect(() => renderSvg(readUniverse({ points: soup(99, 99, 1) }), {}, 5000, new Budget())).toThrow(/limit of 5000/)
  })
})

it.each([
  [toSvg, { foreground: 'red"/><b' }],
  [toSvg, { foreground: 'transparent' }],
  [toSvg, { background: 'constructor' }],
  [toSvg, { title: 5 }],
  [toPng, { background: '12345' }],
  [toPng, { size: 2049 }],
  [toPng, { start: -1 }],
  [toPng, { window: { x: 0, y: 0, width: 0, height: 1 } }],
  [toPng, { window: '0,0,1,1' }],
  [toGif, { count: 1001 }],
  [toGif, { step: 0 }],
  [toGif, { delay: 1.5 }],
  [toFrames, { scale: 3 }],
])('refuses bad option %#, by name', (render, options) => {
  expect(() => render(glider, options)).toThrow(
    expect.objectContaining({ code: 'invalid-request', field: Object.keys(options)[0] }),
  )
})

it('counts drawing as work', () => {
  expect(() => toPng(glider, { size: 2048 }, new Budget(1e6))).toThrow(/while drawing generation 0/)
})

import { describe, expect, it } from 'vitest'
import { coloursOf, evolve, readUniverse, toGif, toPng, toStripPng, toSvg } from '../../worker/library.ts'
import { GLIDER } from '../support/cells.ts'
import { fromStates, stateSoup, statesOf } from '../support/states.ts'
import { decodeGif, decodePng, litCells, pixelAt, RED } from './decode.ts'

const universeOf = (cells, setting) => ({ ...readUniverse({ points: [], ...setting }), pattern: fromStates(cells) })
const hexOf = (colour) => colour.toString(16).padStart(6, '0')
const refusal = (field) => expect.objectContaining({ code: 'invalid-request', field })

const WINDOW = { x: -3, y: 2, width: 40, height: 32 }
/** A cell is two pixels wide. */
const VIEW = { window: WINDOW, size: 80 }

/** By place in the window: the colour of each cell that is not the background's. */
function coloursIn(image, background) {
  const colours = {}
  for (let y = 0; y < WINDOW.height; y++) {
    for (let x = 0; x < WINDOW.width; x++) {
      const [red, green, blue, alpha] = pixelAt(image, 2 * x + 1, 2 * y + 1)
      const colour = hexOf((red << 16) | (green << 8) | blue)
      if (alpha > 0 && colour !== background) colours[[x, y]] = colour
    }
  }
  return colours
}

function coloursInSvg(svg) {
  const colours = {}
  for (const [, colour, path] of svg.matchAll(/stroke="#(\w+)" d="M0 \.5([^"]*)"/g)) {
    let [x, y] = [0, 0]
    for (const [, dx, dy, length] of path.matchAll(/m(-?\d+) (-?\d+)h(\d+)/g)) {
      x += Number(dx)
      y += Number(dy)
      for (let i = 0; i < length; i++) colours[[x++, y]] = colour
    }
  }
  return colours
}

const expectedColours = ({ pattern }, colours) =>
  Object.fromEntries(
    statesOf(pattern)
      .map(([x, y, state]) => [[x - WINDOW.x, y - WINDOW.y], colours[state]])
      .filter(([[x, y]]) => x >= 0 && y >= 0 && x < WINDOW.width && y < WINDOW.height),
  )

describe('each cell has the colour of its state', () => {
  it.each([
    [3, '000000'],
    [13, 'transparent'],
    [14, '000000'],
    [252, '000000'],
  ])('with %d states on %s', (states, background) => {
    const universe = universeOf(stateSoup(50, 50, states, 1), { rule: `345/2/${states}` })
    const colours = Array.from({ length: states }, (_, state) => hexOf(0xff0000 + state))
    const options = { ...VIEW, background, colours: colours.slice(1).join() }
    const expected = [0, 1, 2].map((generation) => expectedColours(evolve(universe, generation), colours))
    expect(coloursInSvg(toSvg(universe, options))).toEqual(expected[0])
    expect(coloursIn(decodePng(toPng(universe, options)), background)).toEqual(expected[0])
    const { frames } = decodeGif(toGif(universe, { ...options, count: 3 }))
    expect(frames.map((frame) => coloursIn(frame, background))).toEqual(expected)
  })

  it('but for the most alike, where 256 states pass a palette', () => {
    const cells = Array.from({ length: 255 }, (_, i) => [i % 30, 2 + Math.floor(i / 30), i + 1])
    const universe = universeOf(cells, { rule: '/2/256' })
    const colours = Array.from({ length: 256 }, (_, state) => hexOf(0x800000 + state * 0x101))
    colours[200] = '00ff00'
    const options = { ...VIEW, background: '000000', colours: colours.slice(1).join() }
    const expected = expectedColours(universe, colours)
    const images = [decodePng(toPng(universe, options)), decodeGif(toGif(universe, { ...options, count: 1 })).frames[0]]
    for (const drawn of images.map((image) => coloursIn(image, '000000'))) {
      const errors = Object.keys(expected).map((place) => Math.abs(`0x${drawn[place]}` - `0x${expected[place]}`))
      expect(errors.filter(Boolean).length).toBeLessThanOrEqual(2)
      expect(Math.max(...errors)).toBeLessThanOrEqual(2 * 0x101)
    }
    expect(decodePng(toStripPng(universe, { count: 2 })).width).toBeGreaterThan(0)
  })

  it('in an SVG with more runs than are written at once', () => {
    const cells = stateSoup(256, 256, 3, 1, 0.9)
    const svg = toSvg(universeOf(cells, { rule: '/2/3', grid: 'P256,256' }), { colours: '111,222', size: 256 })
    expect(svg.match(/<path/g).length).toBeGreaterThan(2)
    expect(coloursInSvg(svg)).toEqual(Object.fromEntries(cells.map(([x, y, state]) => [[x, y], `${state}`.repeat(6)])))
  })
})

describe('the colours', () => {
  const wire = universeOf(
    [1, 2, 3].map((state) => [state, 2, state]),
    { rule: 'WireWorld' },
  )
  const drawn = (options) => Object.values(coloursInSvg(toSvg(wire, { ...VIEW, ...options })))

  it("are the rule's own, on its own background", () => {
    const [background, ...live] = coloursOf(wire.rule).map(hexOf)
    expect(drawn({})).toEqual(live)
    expect(toSvg(wire)).toContain(`fill="#${background}"`)
  })

  it("are the caller's where given", () => {
    expect(drawn({ foreground: 'red', colours: ',,teal' })).toEqual(['ff0000', 'ffffff', '008080'])
  })

  it.each(['white', 'transparent'])('keep a white state visible on %s', (background) => {
    expect(drawn({ background })[1]).toBe('bfbfbf')
  })

  it.each(['red,green,blue,teal', 'red,<b>'])('%s are refused', (colours) => {
    expect(() => drawn({ colours })).toThrow(refusal('colours'))
  })
})

describe('a loop', () => {
  const framesOf = (universe) => decodeGif(toGif(universe, { size: 64 })).frames.length

  it('closes when the states return, though the live cells never change', () => {
    const ring = [
      [1, 0],
      [2, 0],
      [3, 1],
      [2, 2],
      [1, 2],
      [0, 1],
    ].map((place, i) => [...place, [2, 1][i] ?? 3])
    expect(framesOf(universeOf(ring, { rule: 'WireWorld' }))).toBe(6)
  })

  it('closes only on the same background', () => {
    // Every cell flips, so the differences from the background never change.
    const table = Array.from({ length: 512 }, (_, neighbourhood) => Number((neighbourhood & 16) === 0))
    const bytes = Array.from({ length: 64 }, (_, i) => Number.parseInt(table.slice(8 * i, 8 * i + 8).join(''), 2))
    expect(framesOf(readUniverse({ points: GLIDER, rule: `MAP${Buffer.from(bytes).toString('base64')}` }))).toBe(2)
  })

  it('on a tube takes the whole way round', () => {
    expect(framesOf(readUniverse({ points: GLIDER, grid: 'T0,8' }))).toBe(32)
  })
})

it('a strip is shown from edge to edge', () => {
  expect(toSvg(readUniverse({ points: GLIDER, grid: 'P0,30' }))).toMatch(/viewBox="0 0 \d+ 30"/)
})

it('a B0 picture is of the cells that differ from the background', () => {
  const universe = readUniverse({ points: GLIDER, rule: 'B017/S1' })
  const cells = statesOf(evolve(universe, 1).pattern).map(([x, y]) => [x, y])
  const window = { x: -5, y: -5, width: 12, height: 12 }
  expect(litCells(decodePng(toPng(universe, { ...RED, window, start: 1 })), window)).toEqual(cells)
})

describe('the marks for teaching', () => {
  const countsOf = (universe, window) =>
    [...toSvg(universe, { window, neighbours: true }).matchAll(/<text x="(\d+)" y="(\d+)">(\d)/g)]
      .map(([, x, y, count]) => [x / 20, y / 20, Number(count)])
      .sort(([ax, ay], [bx, by]) => ay - by || ax - bx)

  it('count only state 1 under Generations, and leave dying cells blank', () => {
    const universe = universeOf(
      [
        [0, 0, 1],
        [1, 0, 2],
        [3, 0, 1],
      ],
      { rule: '/2/3' },
    )
    expect(countsOf(universe, { x: 0, y: 0, width: 3, height: 1 })).toEqual([
      [0, 0, 0],
      [2, 0, 1],
    ])
  })

  it.each([
    [
      'T0,4',
      [
        [0, 0, 0],
        [0, 1, 1],
        [0, 3, 1],
      ],
    ],
    [
      'P0,4',
      [
        [0, 0, 0],
        [0, 1, 1],
      ],
    ],
  ])('count across the edges of %s as it joins them', (grid, counts) => {
    const x = 10n ** 30n
    const universe = { ...readUniverse({ points: [], grid }), pattern: fromStates([[0, 0, 1]]).translate(x, 0) }
    expect(countsOf(universe, { x, y: 0, width: 1, height: 5 })).toEqual(counts)
  })

  it.each([
    ['changes', 'next', '/2/3'],
    ['changes', 'previous', 'B03/S23'],
    ['neighbours', true, 'B03/S23'],
    ['neighbours', true, 'WireWorld'],
    ['neighbours', true, 'R2,C0,M1,S4..8,B4..5,NM'],
  ])('refuse %s=%s under %s', (field, value, rule) => {
    expect(() => toSvg(readUniverse({ points: GLIDER, rule }), { [field]: value })).toThrow(refusal(field))
  })
})

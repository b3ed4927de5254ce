import { describe, expect, it } from 'vitest'
import { Budget, readUniverse, toFrames, toGif, toPng, toSvg } from '../../worker/library.ts'
import { decodeGif, decodePng, litPixels, RED, svgCells } from './decode.ts'

const GRIDS = [
  [{ board: [] }, [64, 64]],
  [{ board: [[]] }, [64, 64]],
  [{ board: [[], []] }, [64, 64]],
  [{ points: [] }, [64, 64]],
  [{ pattern: 'x = 0, y = 0\n!' }, [64, 64]],
]

const CASES = GRIDS.flatMap(([cells, size]) =>
  ['dead', 'wrap'].flatMap((edges) => ['B3/S23', 'B03/S23'].map((rule) => [{ ...cells, edges, rule }, size])),
)

describe.each(CASES)('the grid without cells of %j', (input, [width, height]) => {
  const options = { ...RED, size: 64, start: 1 }
  const withBudget = (make) => {
    const budget = new Budget(1e8)
    const made = make(readUniverse(input), budget)
    expect(budget.spent).toBeLessThan(1e8)
    return made
  }

  it('is an empty picture', () => {
    const svg = withBudget((universe, budget) => toSvg(universe, options, budget))
    expect(svg).toContain(`width="${width}" height="${height}"`)
    expect(svgCells(svg)).toEqual([])
    const png = decodePng(withBudget((universe, budget) => toPng(universe, options, budget)))
    const { frames } = decodeGif(withBudget((universe, budget) => toGif(universe, { ...options, count: 2 }, budget)))
    const free = decodeGif(withBudget((universe, budget) => toGif(universe, options, budget))).frames
    expect(frames).toHaveLength(2)
    for (const image of [png, ...frames, free[0]]) {
      expect([image.width, image.height, litPixels(image)]).toEqual([width, height, []])
    }
  })

  it('has empty frames at any scale', () => {
    const frames = withBudget((universe, budget) => toFrames(universe, { count: 2, scale: 4 }, budget))
    expect(frames.map(({ seen }) => seen.pattern.population)).toEqual([0n, 0n])
  })
})

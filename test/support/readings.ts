import * as fc from 'fast-check'
import { expect } from 'vitest'
import { Budget } from '../../worker/life/index.ts'
import { exactCellsOf, sorted } from './cells.ts'
import { statesOf } from './states.ts'

/** A window of up to 70 x 70 pixels near the origin, at a scale from 1 to 128. */
export const arbitraryViewport = fc
  .tuple(fc.nat(7), fc.integer({ min: -80, max: 100 }), fc.integer({ min: -80, max: 100 }), fc.nat(69), fc.nat(69))
  .map(([exponent, x, y, width, height]) => {
    const cells = (pixels) => BigInt(pixels) << BigInt(exponent)
    const corner = { x: cells(x >> exponent), y: cells(y >> exponent) }
    return { window: { ...corner, width: cells(width + 1), height: cells(height + 1) }, scale: cells(1) }
  })

/** Checks a run's population, bounds, view and paint against a plain list of its snapshot's cells. */
export function expectReadings(run, viewport) {
  const { window, scale } = viewport
  const [width, height] = [Number(window.width / scale), Number(window.height / scale)]
  // Read first, so that none can lean on the snapshot. A spent budget must not stop them.
  const [population, bounds] = [run.population(new Budget(0)), run.bounds(new Budget(0))]
  const view = run.view(viewport, new Budget(0))
  const painted = new Uint8Array(width * height).fill(7)
  run.paint(painted, viewport, new Budget(0))

  const snapshot = run.snapshot(new Budget())
  const cells = exactCellsOf(snapshot)
  const seen = sorted(
    cells
      .map(([x, y]) => [x - window.x, y - window.y])
      .filter(([x, y]) => x >= 0n && y >= 0n && x < window.width && y < window.height)
      .map(([x, y]) => [x / scale, y / scale]),
  )
  const pixels = new Uint8Array(width * height)
  for (const [x, y] of seen) pixels[Number(y) * width + Number(x)] = 1
  if (scale === 1n && snapshot.planes.length > 0) {
    const fromCorner = (pattern) => statesOf(pattern.translate(-window.x, -window.y))
    const inside = fromCorner(snapshot).filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height)
    for (const [x, y, state] of inside) pixels[y * width + x] = state
    expect(fromCorner(view)).toEqual(inside)
  } else expect(view.planes).toEqual([])

  expect(population).toBe(BigInt(cells.length))
  expect(bounds).toEqual(snapshot.bounds)
  expect(exactCellsOf(view)).toEqual(seen.map(([x, y]) => [x + window.x / scale, y + window.y / scale]))
  expect(painted.join()).toBe(pixels.join())
}

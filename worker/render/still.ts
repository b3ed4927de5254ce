/** What SVG and PNG have in common: one generation, framed. */

import { seek } from '../frames/sequence.ts'
import { type Budget, BudgetExceededError, OutputTooLargeError, type Pattern, type Universe } from '../life/index.ts'
import { fixedWindow, frameAround } from './framing.ts'
import { type Layout, layOut } from './layout.ts'
import { DEFAULT_SIZE, type PictureOptions } from './options.ts'
import { type Palette, paletteOf } from './palette.ts'

export interface Still {
  readonly universe: Universe
  readonly layout: Layout
  readonly palette: Palette
}

/** Runs to `start`, and passes what is to be shown to `encode`. */
export function withStill<Picture>(
  initial: Universe,
  options: PictureOptions,
  budget: Budget,
  encode: (still: Still) => Picture,
): Picture {
  const palette = paletteOf(options.foreground, options.background)
  const universe = seek(initial, options.start ?? 0n, budget)
  const window =
    fixedWindow(universe, options.window) ?? frameAround(universe.pattern.bounds, options.size ?? DEFAULT_SIZE)
  try {
    return encode({ universe, layout: layOut(window, options, palette), palette })
  } catch (error) {
    if (!(error instanceof BudgetExceededError)) throw error
    throw new BudgetExceededError(
      `The work budget ran out while drawing generation ${universe.generation}. Ask for a smaller start, size or window.`,
      universe.generation,
    )
  }
}

export function pictureTooLarge(
  { population, bounds }: Pick<Pattern, 'population' | 'bounds'>,
  limit: number,
  cure: string,
): OutputTooLargeError {
  return new OutputTooLargeError(`The picture would pass the limit of ${limit} bytes. ${cure}`, population, bounds, [])
}

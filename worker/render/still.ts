/** One generation, framed; and the errors that all pictures share. */

import { type Budget, BudgetExceededError, OutputTooLargeError, type Pattern, type Universe } from '../life/index.ts'
import { fixedWindow, frameOn } from './framing.ts'
import { layOut } from './layout.ts'
import { DEFAULT_SIZE, type StillOptions } from './options.ts'
import { inksOf } from './sheet/inks.ts'
import { boundsOf, contentsOf, seriesOf } from './sheet/series.ts'
import type { Sheet } from './sheet/sheet.ts'
import { zoomed } from './view.ts'

export function planStill(initial: Universe, options: StillOptions, budget: Budget): Sheet {
  const inks = inksOf(initial.rule, options, false, budget)
  const series = seriesOf(initial, options, 1, 1n, budget)
  const window =
    fixedWindow(initial, options.window) ??
    frameOn(initial.grid, boundsOf(series, budget), options.size ?? DEFAULT_SIZE)
  const layout = layOut(window, options, inks.palette)
  const { base: source } = series
  const [contents] = withDrawingError(source, () =>
    contentsOf(series, layout, inks, options.neighbours ?? false, budget),
  )
  const { width, height } = layout
  const panels = [{ ...contents, left: 0, top: 0 }]
  return { source, width, height, layout: zoomed(layout), inks, panels, isStrip: false, labelHeight: 0 }
}

/** Words the end of the budget in terms of a picture's fields. */
export function withDrawingError<T>(source: Universe, draw: () => T): T {
  try {
    return draw()
  } catch (error) {
    if (!(error instanceof BudgetExceededError)) throw error
    const generation = error.generation ?? source.generation
    throw new BudgetExceededError(
      `The work budget ran out while drawing generation ${generation}. Ask for a smaller start, size or window.`,
      generation,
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

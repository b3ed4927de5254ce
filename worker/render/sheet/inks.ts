/** A sheet's colours, as a table. Layers and digits name theirs by its place there, which is also its pixel value. */

import type { Budget, Rule } from '../../life/index.ts'
import { baseColoursOf, GRIDLINE, inksOfStates } from '../canvas.ts'
import type { StillOptions } from '../options.ts'
import { type Colour, changeColoursOf, mix, type Palette, paletteOf, textColourOn } from '../palette.ts'

/** A cell that changes is drawn solid while it is alive, and faint while it is dead. */
export const CHANGING_ALIVE = GRIDLINE + 1
export const CHANGING_DEAD = GRIDLINE + 2
export const TEXT = GRIDLINE + 3
export const TEXT_ON_ALIVE = GRIDLINE + 4
export const TEXT_ON_CHANGING = GRIDLINE + 5

/** A faint cell's share of its colour. On a transparent background it is less, so that grey digits can be read on it. */
const FAINT = 0.4
const FAINT_ON_ANY = 0.25

export interface Ink {
  readonly colour: Colour
  /** From 0 to 1. It is below 1 only on a transparent background. */
  readonly opacity: number
}

export interface Inks {
  readonly palette: Palette
  readonly table: readonly Ink[]
  /** Each state's place in the table. */
  readonly ofStates: readonly number[]
}

const solid = (colour: Colour): Ink => ({ colour, opacity: 1 })

/** All but those of the states from 2 on. */
function baseInksOf(palette: Palette, options: StillOptions, hasText: boolean): Ink[] {
  const { background, foreground } = palette
  const { birth, death } = changeColoursOf(palette, options.births, options.deaths)
  const [behind, ...others] = baseColoursOf(palette)
  const table = [{ colour: behind, opacity: background ? 1 : 0 }, ...others.map(solid)]
  // A short table makes a smaller PNG.
  if (!hasText && !options.changes && !options.neighbours) return table
  const [alive, dead] = options.changes === 'next' ? [death, birth] : [birth, death]
  table[CHANGING_ALIVE] = solid(alive)
  table[CHANGING_DEAD] = background ? solid(mix(background, dead, FAINT)) : { colour: dead, opacity: FAINT_ON_ANY }
  table[TEXT] = solid(textColourOn(background))
  table[TEXT_ON_ALIVE] = solid(textColourOn(foreground))
  table[TEXT_ON_CHANGING] = solid(textColourOn(alive))
  return table
}

/** @param hasText Whether anything is written, beside what the options ask for. */
export function inksOf(rule: Rule, options: StillOptions, hasText: boolean, budget: Budget): Inks {
  const palette = paletteOf(options, rule)
  const base = baseInksOf(palette, options, hasText)
  const { inks, added } = inksOfStates(palette, base.length, budget)
  return { palette, table: [...base, ...added.map(solid)], ofStates: inks }
}

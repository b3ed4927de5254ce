import type { Program, Side } from '../program.ts'
import { SIDES } from '../program.ts'

export const CAUSE_IDS = [
  'in-place-update',
  'counts-self',
  'wraps-edges',
  'negative-index',
  'dead-edges',
  'skips-border',
  'markers-left',
  'markers-misread',
  'not-cropped',
  'transposed',
  'off-by-one',
  'unchanged',
  'wrong-rule',
  'wrong-neighbours',
  'tight-bounds',
  'clamped-edges',
  'row-spill',
  'swapped-size',
  'shared-rows',
  'other-live-value',
  'live-edges',
  'over-cropped',
  'one-generation',
  'stale-cells',
] as const

export type CauseId = (typeof CAUSE_IDS)[number]

/** The rarer a mistake is, the later it is tried, and the more wrong cells it must explain before it is named. */
export const CLASSIC = 0
export const COMMON = 1
export const UNCOMMON = 2
export const RARE = 3
export type Rarity = typeof CLASSIC | typeof COMMON | typeof UNCOMMON | typeof RARE

export type Change = Partial<Program>

/** One way of making a mistake. */
export interface Mistake {
  readonly id: CauseId
  readonly rarity: Rarity
  /** Two mistakes can be made together unless they change the same thing. */
  readonly change: Change
  /**
   * What it does, as a clause that can follow "a program in which". A function, since few are ever worded.
   * @param generations Those of the case that the answer describes.
   */
  effect(generations: bigint): string
  /** In whole sentences, which do not say that the program makes the mistake. */
  readonly cure: string
}

/** Makes the mistakes that share an id and a cure. */
export const mistakeMaker =
  (id: CauseId, cure: string) =>
  (rarity: Rarity, change: Change, effect: string | Mistake['effect']): Mistake => ({
    id,
    rarity,
    change,
    effect: typeof effect === 'string' ? () => effect : effect,
    cure,
  })

/** `a, b and c`. */
export const listOf = (items: readonly (string | number)[], conjunction = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`

/** Every choice of one side or more. */
export const SIDE_SETS: readonly (readonly Side[])[] = Array.from({ length: 15 }, (_, i) =>
  SIDES.filter((_, bit) => ((15 - i) >> bit) & 1),
)

/** Whether a slip on these sides is one slip, made alike in the rows and the columns. */
export const isSymmetric = (sides: readonly Side[]): boolean =>
  sides.includes('top') === sides.includes('left') && sides.includes('bottom') === sides.includes('right')

const LINES = { top: 'the first row', bottom: 'the last row', left: 'the first column', right: 'the last column' }

/** `the first row and the last column`. */
export const linesOf = (sides: readonly Side[]): string =>
  sides.length === 4 ? 'the outer ring' : listOf(sides.map((side) => LINES[side]))

/** `the top and left edges`. */
export const edgesOf = (sides: readonly Side[]): string =>
  sides.length === 4 ? 'every edge' : `the ${listOf(sides)} ${sides.length === 1 ? 'edge' : 'edges'}`

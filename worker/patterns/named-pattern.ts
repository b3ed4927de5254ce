export const PATTERN_KINDS = [
  'still-life',
  'oscillator',
  'spaceship',
  'gun',
  'puffer',
  'methuselah',
  'breeder',
  /** It settles or dies, and is too large or too brief for a methuselah: a spark, a reaction, a circuit in use. */
  'transient',
  /** It grows in another way than a gun, a puffer or a breeder: a wickstretcher, a slide gun. */
  'growing',
] as const

export type PatternKind = (typeof PATTERN_KINDS)[number]

/** An entry of the pattern library. All are for the infinite plane. */
export interface NamedPattern {
  /** Lower case, with hyphens. */
  readonly name: string
  readonly aliases: readonly string[]
  /** The canonical spelling, where it is not Conway's rule. */
  readonly rule?: string
  readonly kind: PatternKind
  /** In generations. Only what recurs, guns and puffers have one. */
  readonly period?: number
  /** Catagolue's canonical code, for a still life, an oscillator or a spaceship that goes by this name. */
  readonly apgcode?: string
  /** Of a methuselah or a transient: the first generation at which it has settled or died. */
  readonly lifespan?: number
  /** Like `year`, given only where the Life Lexicon records it. */
  readonly discoverer?: string
  readonly year?: number
  /** Set on the best-known entries, which come first in every list. */
  readonly classic?: true
  readonly description: string
  /** The cells as RLE without a header; their box starts at (0, 0). Callers rely on this phase, so it never changes. */
  readonly rle: string
}

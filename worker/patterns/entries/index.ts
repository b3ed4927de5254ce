/**
 * Cells, discoverers and years are facts from the Life Lexicon (release 29, by Stephen Silver and others,
 * CC BY-SA 3.0); a few well-known shapes that it does not draw are added. The descriptions are Edgelife's own.
 */

import type { NamedPattern } from '../named-pattern.ts'
import { BREEDERS } from './breeders.ts'
import { GUNS } from './guns.ts'
import { LEXICON } from './lexicon.ts'
import { METHUSELAHS } from './methuselahs.ts'
import { OSCILLATORS } from './oscillators.ts'
import { OTHER_RULES } from './other-rules.ts'
import { PUFFERS } from './puffers.ts'
import { SPACESHIPS } from './spaceships.ts'
import { STILL_LIFES } from './still-lifes.ts'

/** Chosen and described one by one. */
export const CLASSICS: readonly NamedPattern[] = [
  ...STILL_LIFES,
  ...OSCILLATORS,
  ...SPACESHIPS,
  ...GUNS,
  ...PUFFERS,
  ...METHUSELAHS,
  ...BREEDERS,
].map((entry) => ({ ...entry, classic: true }))

/** Under Conway's rule. */
export const PATTERNS: readonly NamedPattern[] = [...CLASSICS, ...LEXICON]

export const PATTERNS_OF_ALL_RULES: readonly NamedPattern[] = [...CLASSICS, ...OTHER_RULES, ...LEXICON]

export const PATTERNS_CREDIT =
  'Cells, discoverers and years are from the Life Lexicon, by Stephen Silver and others (CC BY-SA 3.0).'

/** The colour of each state, as 0xRRGGBB. */

import type { Rule } from '../life/index.ts'

/** Golly's background, which the colours in .rule files were chosen for. */
const DARK_GREY = 0x303030
/** The relative luminance at which a colour has a contrast of over 3 to 1 with both that and white. */
const LUMINANCE = 0.23
const CHANNEL_WEIGHTS = [0.2126, 0.7152, 0.0722]

const BLUE = 228
const ORANGE = 18
const VIOLET = -80
/** Steps of this many degrees keep any number of hues apart. */
const GOLDEN_ANGLE = 137.508

/** The colour at that luminance. It is mixed in linear light, where luminances add. */
function midTone(hue: number, saturation: number): number {
  const pure = [0, 240, 120].map((turn) => {
    const away = Math.abs(((hue + turn + 540) % 360) - 180)
    return Math.min(1, Math.max(0, 2 - away / 60))
  })
  const own = pure.reduce((sum, channel, i) => sum + channel * CHANNEL_WEIGHTS[i], 0)
  return pure.reduce((colour, channel) => {
    const vivid =
      own > LUMINANCE ? (channel * LUMINANCE) / own : channel + ((1 - channel) * (LUMINANCE - own)) / (1 - own)
    const linear = LUMINANCE + (vivid - LUMINANCE) * saturation
    return colour * 256 + Math.round(255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055))
  }, 0)
}

function defaultColour(rule: Rule, state: number): number {
  if (state === 0) return DARK_GREY
  if (rule.class === 'tree' || state === 1) return midTone(BLUE + (state - 1) * GOLDEN_ANGLE, 1)
  const age = (state - 2) / Math.max(1, rule.states - 3)
  return midTone(ORANGE + (VIOLET - ORANGE) * age, 1 - 0.65 * age)
}

/** Whether a rule brings colours, which then need the background that they were chosen for. */
export const hasOwnColours = (rule: Rule): boolean => rule.class === 'tree' && rule.colours !== undefined

/**
 * A colour for each state: the rule's own, or else one that shows on light and dark backgrounds alike. Live cells are
 * then blue, and dying ones fade from orange to violet. The first is the background, which only `hasOwnColours` requires.
 */
export function coloursOf(rule: Rule): number[] {
  const own = rule.class === 'tree' ? rule.colours : undefined
  return Array.from({ length: rule.states }, (_, state) => own?.[state] ?? defaultColour(rule, state))
}

/** Two rows of dots as one line of half blocks, in colour where a rule has more states. */

import type { Rule } from '../../life/index.ts'
import { type Colour, paletteOf } from '../../render/palette.ts'

/** By the upper dot, plus twice the lower. */
const HALF_BLOCKS = [' ', '▀', '▄', '█']

const PLAIN = '\x1b[m'

export type LinePainter = (upper: Uint8Array, lower: Uint8Array) => string

/** The levels of each channel in the cube of colours that a 256-colour terminal has from number 16 on. */
const cubeLevelOf = (channel: number): number => (channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40)))

/** What follows the 3 that sets a character's colour, or the 4 that sets the one behind it. */
function codeOf(colour: Colour, depth: number): string {
  if (depth >= 24) return `8;2;${colour.join(';')}`
  if (depth >= 8) return `8;5;${16 + colour.reduce((place, channel) => place * 6 + cubeLevelOf(channel), 0)}`
  const isStrong = (channel: number): boolean => channel >= 0.75 * Math.max(...colour)
  return `${colour.reduce((bits, channel, i) => bits | (Number(isStrong(channel)) << i), 0)}`
}

/** @param depth The bits of colour that the terminal has. Its background is unknown, so the colours suit any. */
export function linePainterFor(rule: Rule, depth: number): LinePainter {
  const hasColour = rule.states > 2 && depth > 1
  const codes =
    hasColour && paletteOf({ background: 'transparent' }, rule).states.map((colour) => codeOf(colour, depth))
  return (upper, lower) => {
    let line = ''
    let style = PLAIN
    const last = upper.findLastIndex((state, x) => state > 0 || lower[x] > 0)
    for (let x = 0; x <= last; x++) {
      const [top, bottom] = [upper[x], lower[x]]
      const isSplit = codes && top > 0 && bottom > 0 && top !== bottom
      const wanted =
        codes && (top || bottom) ? `\x1b[0;3${codes[top || bottom]}${isSplit ? `;4${codes[bottom]}` : ''}m` : PLAIN
      if (wanted !== style) line += wanted
      style = wanted
      line += HALF_BLOCKS[isSplit ? 1 : Math.sign(top) + 2 * Math.sign(bottom)]
    }
    return style === PLAIN ? line : line + PLAIN
  }
}

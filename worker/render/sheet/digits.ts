/** Numbers as pixels, since a PNG has no fonts. */

const GLYPH_WIDTH = 5
const GLYPH_HEIGHT = 7
const CHARACTERS = '0123456789+'

const FONT = [
  '.###. ..#.. .###. .###. ...#. ##### ..##. ##### .###. .###. .....',
  '#...# .##.. #...# #...# ..##. #.... .#... ....# #...# #...# ..#..',
  '#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..#..',
  '#...# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .#### #####',
  '#...# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....# ..#..',
  '#...# ..#.. .#... #...# ...#. #...# #...# .#... #...# ...#. ..#..',
  '.###. .###. ##### .###. ...#. .###. .###. .#... .###. .##.. .....',
]

/** How much of its line's height a digit takes, at most. */
export const TEXT_SHARE = 0.62

const dotOf = (lineHeight: number): number => Math.max(1, Math.floor((lineHeight * TEXT_SHARE) / GLYPH_HEIGHT))

/** In pixels: enough for these digits, and for those of an SVG's font. */
export const widthOfText = (text: string, lineHeight: number): number =>
  text.length * Math.max((GLYPH_WIDTH + 1) * dotOf(lineHeight), lineHeight * TEXT_SHARE * 0.65)

/** Passes each square dot of a text to `fill`. The text's middle is at (x, y). */
export function forEachDot(
  text: string,
  x: number,
  y: number,
  lineHeight: number,
  fill: (left: number, top: number, side: number) => void,
): void {
  const dot = dotOf(lineHeight)
  const left = Math.round(x - ((text.length * (GLYPH_WIDTH + 1) - 1) * dot) / 2)
  const top = Math.round(y - (GLYPH_HEIGHT * dot) / 2)
  for (let i = 0; i < text.length; i++) {
    const first = CHARACTERS.indexOf(text[i]) * (GLYPH_WIDTH + 1)
    for (let row = 0; row < GLYPH_HEIGHT; row++) {
      for (let column = 0; column < GLYPH_WIDTH; column++) {
        if (FONT[row][first + column] === '#') fill(left + (i * (GLYPH_WIDTH + 1) + column) * dot, top + row * dot, dot)
      }
    }
  }
}

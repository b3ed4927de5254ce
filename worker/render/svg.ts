/** A unit of the drawing is one cell. The only text of the caller's in it is the title, which is escaped. */

import { Output, OutputFull } from '../formats/output.ts'
import type { Budget, Universe } from '../life/index.ts'
import { forEachLitRun } from './layout.ts'
import { MAX_TITLE_LENGTH, type SvgOptions } from './options.ts'
import { hexOf } from './palette.ts'
import { pictureTooLarge, type Still, withStill } from './still.ts'

/** Characters that XML forbids even when escaped, with the other control characters. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu

const escapeText = (text: string): string =>
  text.replace(UNPRINTABLE, ' ').replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`)

/** Each run is a stroke one cell thick, placed from the end of the one before. */
function writeCells({ universe, layout, palette }: Still, output: Output, budget: Budget): void {
  output.ascii(`<path stroke="${hexOf(palette.foreground)}" d="M0 .5`)
  let [penX, penY] = [0, 0]
  forEachLitRun(universe.pattern, layout, budget, (column, row, length) => {
    output.ascii('m')
    output.integer(column - penX)
    output.ascii(' ')
    output.integer(row - penY)
    output.ascii('h')
    output.integer(length)
    penX = column + length
    penY = row
  })
  output.line('"/>')
}

function writeGridlines({ layout: { columns, rows }, palette }: Still, output: Output): void {
  output.ascii(`<path stroke="${hexOf(palette.gridline)}" vector-effect="non-scaling-stroke" d="`)
  for (let x = 1; x < columns; x++) output.ascii(`M${x} 0v${rows}`)
  for (let y = 1; y < rows; y++) output.ascii(`M0 ${y}h${columns}`)
  output.line('"/>')
}

function writeSvg(still: Still, title: string | undefined, output: Output, budget: Budget): void {
  const { universe, layout, palette } = still
  const { width, height, columns, rows } = layout
  output.line(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${columns} ${rows}" ` +
      'role="img" fill="none" shape-rendering="crispEdges">',
  )
  const name =
    title?.slice(0, MAX_TITLE_LENGTH) || `A pattern of ${universe.rule.name} at generation ${universe.generation}`
  output.line(`<title>${escapeText(name)}</title>`)
  if (palette.background) output.line(`<rect width="${columns}" height="${rows}" fill="${hexOf(palette.background)}"/>`)
  writeCells(still, output, budget)
  if (layout.hasGridlines) writeGridlines(still, output)
  output.line('</svg>')
}

/** @param limit The most bytes that the file may have. */
export function renderSvg(initial: Universe, options: SvgOptions, limit: number, budget: Budget): Uint8Array[] {
  return withStill(initial, options, budget, (still) => {
    const output = new Output({ limit, escapes: false, countsOnly: false }, budget)
    try {
      writeSvg(still, options.title, output, budget)
      return output.finish()
    } catch (error) {
      if (!(error instanceof OutputFull)) throw error
      throw pictureTooLarge(still.universe.pattern, limit, 'Ask for a smaller size or window, or for a PNG.')
    }
  })
}

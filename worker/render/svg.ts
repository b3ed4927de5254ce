/** Sheets as SVG. Within a panel, a unit of the drawing is one cell. */

import type { Output } from '../formats/output.ts'
import type { Budget, Universe } from '../life/index.ts'
import type { Layer } from './canvas.ts'
import { DRAWING, forEachLitRun } from './layout.ts'
import type { StripSvgOptions, SvgOptions } from './options.ts'
import { hexOf } from './palette.ts'
import { TEXT_SHARE } from './sheet/digits.ts'
import { type Ink, TEXT } from './sheet/inks.ts'
import type { Panel, Sheet } from './sheet/sheet.ts'
import { planStrip } from './sheet/strip.ts'
import { planStill, withDrawingError } from './still.ts'
import { FONT, writeSvgFile } from './svg-file.ts'

/** Counts are written in a finer unit than the cell, since browsers set type badly at sizes below 1. */
const UNITS_PER_CELL = 20
const COUNT_SIZE = 13
const COUNT_BASELINE = 14.7

const WORK_PER_COUNT = 500

type RunWriter = (column: number, row: number, length: number) => void

/** Runs wait, sorted by their ink, until there are so many. */
const MAX_WAITING_RUNS = 2 ** 14

/** Writes a path, in which each run is a stroke one cell thick, placed from the end of the one before. */
function writePath({ colour, opacity }: Ink, output: Output, forEachRun: (write: RunWriter) => void): void {
  output.ascii(`<path stroke="${hexOf(colour)}"${opacity < 1 ? ` stroke-opacity="${opacity}"` : ''} d="M0 .5`)
  let [penX, penY] = [0, 0]
  forEachRun((column, row, length) => {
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

function writeLayer(
  { layout, inks: { table } }: Sheet,
  { pattern, inks }: Layer,
  output: Output,
  budget: Budget,
): void {
  if (pattern.planes.length === 0) {
    writePath(table[inks[1]], output, (write) => forEachLitRun(pattern, layout, budget, write))
    return
  }
  const waiting: number[][] = table.map(() => [])
  const writeWaiting = (): void => {
    waiting.forEach((runs, ink) => {
      if (runs.length === 0) return
      writePath(table[ink], output, (write) => {
        for (let i = 0; i < runs.length; i += 3) write(runs[i], runs[i + 1], runs[i + 2])
      })
      runs.length = 0
    })
  }
  let count = 0
  forEachLitRun(pattern, layout, budget, (column, row, length, state) => {
    waiting[inks[state]].push(column, row, length)
    if (++count % MAX_WAITING_RUNS === 0) writeWaiting()
  })
  writeWaiting()
}

function writeGridlines({ layout: { columns, rows }, inks }: Sheet, output: Output): void {
  output.ascii(`<path stroke="${hexOf(inks.palette.gridline)}" vector-effect="non-scaling-stroke" d="`)
  for (let x = 1; x < columns; x++) output.ascii(`M${x} 0v${rows}`)
  for (let y = 1; y < rows; y++) output.ascii(`M0 ${y}h${columns}`)
  output.line('"/>')
}

function writeCounts({ inks }: Sheet, { counts }: Panel, output: Output, budget: Budget): void {
  budget.spend(counts.length * WORK_PER_COUNT, DRAWING)
  for (const ink of new Set(counts.map((count) => count.ink))) {
    output.line(
      `<g transform="scale(${1 / UNITS_PER_CELL}) translate(${UNITS_PER_CELL / 2} ${COUNT_BASELINE})" ` +
        `fill="${hexOf(inks.table[ink].colour)}" ${FONT} font-size="${COUNT_SIZE}" text-anchor="middle">`,
    )
    for (const { column, row, neighbours } of counts.filter((count) => count.ink === ink)) {
      output.ascii(`<text x="${column * UNITS_PER_CELL}" y="${row * UNITS_PER_CELL}">${neighbours}</text>`)
    }
    output.line('</g>')
  }
}

function writeCells(sheet: Sheet, panel: Panel, output: Output, budget: Budget): void {
  for (const layer of panel.layers) writeLayer(sheet, layer, output, budget)
  if (sheet.layout.hasGridlines) writeGridlines(sheet, output)
  writeCounts(sheet, panel, output, budget)
}

function writeFramedPanel(sheet: Sheet, panel: Panel, output: Output, budget: Budget): void {
  const { layout, inks, labelHeight } = sheet
  const { width, height, columns, rows } = layout
  const { left, top, label } = panel
  const place = `x="${left}" y="${top}" width="${width}" height="${height}"`
  output.line(`<svg ${place} viewBox="0 0 ${columns} ${rows}" preserveAspectRatio="none">`)
  writeCells(sheet, panel, output, budget)
  output.line(`</svg><rect ${place} stroke="${hexOf(inks.palette.gridline)}"/>`)
  if (!label) return
  output.line(
    `<text x="${left + width / 2}" y="${top + height + Math.round(labelHeight * 0.85)}" text-anchor="middle" ${FONT} ` +
      `font-size="${Math.round(labelHeight * TEXT_SHARE)}" fill="${hexOf(inks.table[TEXT].colour)}">${label}</text>`,
  )
}

function svgOf(sheet: Sheet, title: string | undefined, limit: number, budget: Budget): Uint8Array[] {
  const { source, width, height, layout, panels, isStrip } = sheet
  const { background } = sheet.inks.palette
  const [across, down] = isStrip ? [width, height] : [layout.columns, layout.rows]
  const [first, last] = [panels[0].generation, panels[panels.length - 1].generation]
  const when = first === last ? `at generation ${first}` : `from generation ${first} to ${last}`
  const file = {
    source,
    attributes: `width="${width}" height="${height}" viewBox="0 0 ${across} ${down}" role="img" fill="none" shape-rendering="crispEdges"`,
    title,
    defaultTitle: `A pattern of ${source.rule.name} ${when}`,
    cure: 'Ask for a smaller size or window, or for a PNG.',
    writeBody(output: Output): void {
      if (background) output.line(`<rect width="${across}" height="${down}" fill="${hexOf(background)}"/>`)
      for (const panel of panels) (isStrip ? writeFramedPanel : writeCells)(sheet, panel, output, budget)
    },
  }
  return withDrawingError(source, () => writeSvgFile(file, limit, budget))
}

/** @param limit The most bytes that the file may have. */
export const renderSvg = (initial: Universe, options: SvgOptions, limit: number, budget: Budget): Uint8Array[] =>
  svgOf(planStill(initial, options, budget), options.title, limit, budget)

export const renderStripSvg = (
  initial: Universe,
  options: StripSvgOptions,
  limit: number,
  budget: Budget,
): Uint8Array[] => svgOf(planStrip(initial, options, budget), options.title, limit, budget)

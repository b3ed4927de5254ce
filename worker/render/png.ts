import { encode } from 'fast-png'
import type { Budget, Universe } from '../life/index.ts'
import { drawLayers, GRIDLINE } from './canvas.ts'
import { DRAWING } from './layout.ts'
import type { StillOptions, StripOptions } from './options.ts'
import { forEachDot } from './sheet/digits.ts'
import { TEXT } from './sheet/inks.ts'
import type { Panel, Sheet } from './sheet/sheet.ts'
import { planStrip } from './sheet/strip.ts'
import { pictureTooLarge, planStill, withDrawingError } from './still.ts'

/** Deflate costs by what goes in, and far more by what it cannot match. */
const WORK_PER_PICTURE = 300_000
const WORK_PER_BIT = 4
const WORK_PER_BYTE = 150
const WORK_PER_DIGIT = 1000

/** The bits for each pixel that a PNG with a palette may have. */
const DEPTHS = [2, 4, 8] as const

/** Several pixels to a byte, the leftmost in the highest bits, with each row starting a new byte. `places` renumbers them. */
function pack(pixels: Uint8Array, width: number, height: number, depth: number, places: Uint8Array): Uint8Array {
  const rowBytes = Math.ceil((width * depth) / 8)
  const packed = new Uint8Array(rowBytes * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      packed[y * rowBytes + (bit >> 3)] |= places[pixels[y * width + x]] << (8 - depth - (bit & 7))
    }
  }
  return packed
}

function drawPanel(
  sheet: Sheet,
  { left, top, layers, counts, label }: Panel,
  pixels: Uint8Array,
  budget: Budget,
): void {
  const { layout, labelHeight } = sheet
  const { width, height } = layout
  const fill = (x: number, y: number, across: number, down: number, ink: number): void => {
    for (let row = y; row < y + down; row++) pixels.fill(ink, row * sheet.width + x, row * sheet.width + x + across)
  }
  const write = (text: string, x: number, y: number, lineHeight: number, ink: number): void => {
    budget.spend(text.length * WORK_PER_DIGIT, DRAWING)
    forEachDot(text, left + x, top + y, lineHeight, (dotX, dotY, side) => fill(dotX, dotY, side, side, ink))
  }
  if (sheet.isStrip) {
    const own = new Uint8Array(width * height)
    drawLayers(layers, layout, own, budget)
    fill(left - 1, top - 1, width + 2, height + 2, GRIDLINE)
    for (let y = 0; y < height; y++)
      pixels.set(own.subarray(y * width, (y + 1) * width), (top + y) * sheet.width + left)
  } else {
    drawLayers(layers, layout, pixels, budget)
  }
  const [pitchX, pitchY] = [width / layout.columns, height / layout.rows]
  for (const { column, row, neighbours, ink } of counts) {
    write(`${neighbours}`, (column + 0.5) * pitchX, (row + 0.5) * pitchY, pitchX, ink)
  }
  if (label) write(label, width / 2, height + labelHeight * 0.6, labelHeight, TEXT)
}

function pngOf(sheet: Sheet, limit: number, budget: Budget): Uint8Array[] {
  return withDrawingError(sheet.source, () => {
    const { width, height, inks } = sheet
    const depth = DEPTHS.find((bits) => inks.table.length <= 2 ** bits) ?? 8
    budget.spend(WORK_PER_PICTURE + width * height * depth * WORK_PER_BIT, DRAWING)
    const pixels = new Uint8Array(width * height)
    for (const panel of sheet.panels) drawPanel(sheet, panel, pixels, budget)
    // The encoder writes only the opacities below 1, without their places, so those colours must come first.
    const sorted = inks.table.toSorted((a, b) => a.opacity - b.opacity)
    const places = Uint8Array.from(inks.table, (ink) => sorted.indexOf(ink))
    const palette = sorted.map(({ colour, opacity }) =>
      inks.palette.background ? [...colour] : [...colour, Math.round(opacity * 255)],
    )
    const file = encode({
      width,
      height,
      data: pack(pixels, width, height, depth, places),
      depth,
      channels: 1,
      palette,
    })
    budget.record(file.length * WORK_PER_BYTE)
    if (file.length > limit) throw pictureTooLarge(sheet.source.pattern, limit, 'Ask for a smaller size.')
    return [file]
  })
}

/** @param limit The most bytes that the file may have. */
export const renderPng = (initial: Universe, options: StillOptions, limit: number, budget: Budget): Uint8Array[] =>
  pngOf(planStill(initial, options, budget), limit, budget)

export const renderStripPng = (initial: Universe, options: StripOptions, limit: number, budget: Budget): Uint8Array[] =>
  pngOf(planStrip(initial, options, budget), limit, budget)

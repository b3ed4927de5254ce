/** Reading a view of the kernel's tree pixel by pixel, at a cost that does not grow with the cells in a pixel. */

import type { Box, Budget } from '../../life/index.ts'
import { bitLength, max, min } from '../../life/integers.ts'
import { zoomBox } from '../../life/tree/zoom.ts'
import type { Viewport } from '../view.ts'
import { childrenIn, type Square, type Tree } from './tree.ts'

/** Past this, visiting each distinct node once is the safer way. */
const MAX_PIXELS = 2n ** 24n

/** A window may span this many of the largest nodes that the kernel paints, each way. */
const MAX_NODES_ACROSS = 16n

const WORK_PER_CANVAS_WORD = 1.5
const WORK_PER_LIT_WORD = 20

/** Is given 32 pixels of a row, the leftmost in the lowest bit, by their place from the window's corner. */
export type PixelVisitor = (column: number, row: number, bits: number) => void

function intersection(a: Box, b: Box): Box | undefined {
  const [x, y] = [max(a.x, b.x), max(a.y, b.y)]
  const [width, height] = [min(a.x + a.width, b.x + b.width) - x, min(a.y + a.height, b.y + b.height) - y]
  return width > 0n && height > 0n ? { x, y, width, height } : undefined
}

/**
 * Visits the lit pixels in reading order. Returns false, perhaps after some visits, if the view is too large or the
 * tree too detailed for this method.
 * @param bounds Those of the tree's live cells.
 */
export function forEachLitWord(
  { kernels, layout, words, root }: Tree,
  bounds: Box,
  { window, scale }: Viewport,
  budget: Budget,
  visit: PixelVisitor,
): boolean {
  const whole = zoomBox(window, scale)
  const pixels = intersection(whole, zoomBox(bounds, scale))
  if (!pixels) return true
  const [width, height] = [Number(pixels.width), Number(pixels.height)]
  const [firstColumn, firstRow] = [Number(pixels.x - whole.x), Number(pixels.y - whole.y)]
  const rowWords = Math.ceil(width / 32)
  const bandRows = Math.floor(kernels.hashCanvasBytes() / 4 / rowWords)
  const cells = { x: pixels.x * scale, y: pixels.y * scale, width: pixels.width * scale, height: pixels.height * scale }
  const isTooWide = max(cells.width, cells.height) > MAX_NODES_ACROSS << BigInt(layout.maxMeasuredLevel)
  if (isTooWide || bandRows === 0 || pixels.width * pixels.height > MAX_PIXELS) return false

  const paintable = (square: Square | undefined): Square[] => {
    if (!square) return []
    if (square.level <= layout.maxMeasuredLevel) return [square]
    return childrenIn(cells, square, words, budget).flatMap(paintable)
  }
  const squares = paintable(root)
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top)
    const canvas = kernels.hashClearCanvas(width, rows, bitLength(scale) - 1) >> 2
    const bandY = cells.y + BigInt(top) * scale
    for (const { address, level, x, y } of squares) {
      if (!kernels.hashPaint(address, level, x - cells.x, y - bandY)) return false
    }
    let litWords = 0
    for (let row = 0, word = canvas; row < rows; row++) {
      for (let i = 0; i < rowWords; i++, word++) {
        if (words[word] === 0) continue
        visit(firstColumn + i * 32, firstRow + top + row, words[word])
        litWords++
      }
    }
    budget.record(rows * rowWords * WORK_PER_CANVAS_WORD + litWords * WORK_PER_LIT_WORD)
  }
  return true
}

/** What the editor draws over the board: strokes on their way, the selection, and the floating piece. */

import type { Raster } from '../../player/frames/frame.ts'
import { type Box, clamp } from '../../player/geometry.ts'
import type { Overlay, World } from '../../player/life-player.ts'
import type { Editor, Floating, Stroke } from './editor.ts'
import { canvasOf } from './picture.ts'

type StateColours = World['colours']
type Painting = Parameters<Overlay>
type Rectangle = [left: number, top: number, width: number, height: number]

const canvases = new WeakMap<Raster, { key: string; canvas: HTMLCanvasElement }>()

/** Cut off just outside the view: a dashed line of a billion pixels would take minutes to draw. */
function rectangleOf({ x, y, width, height }: Box, view: Painting[1]): Rectangle {
  const [[left, top], [right, bottom]] = [view.rect(x, y), view.rect(x + width, y + height)].map((corner) => [
    clamp(corner.x, -4, view.width + 4),
    clamp(corner.y, -4, view.height + 4),
  ])
  return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)]
}

function paintBox(box: Box, ...[context, view]: Painting): void {
  const rectangle = rectangleOf(box, view)
  Object.assign(context, { fillStyle: view.colours.accent, strokeStyle: view.colours.accent, lineWidth: 1.5 })
  context.globalAlpha = 0.12
  context.fillRect(...rectangle)
  context.globalAlpha = 1
  context.setLineDash([5, 4])
  context.strokeRect(...rectangle)
}

function paintStroke({ cells, state }: Stroke, states: StateColours, ...[context, { rect, colours }]: Painting): void {
  context.fillStyle = state ? (states?.[state] ?? colours.alive) : colours.dead
  for (const cell of cells.values()) {
    const { x, y, size } = rect(cell.x, cell.y)
    const side = size >= 6 ? size - 1 : size
    context.fillRect(x, y, side, side)
  }
}

function paintFloating(floating: Floating, states: StateColours, ...[context, view]: Painting): void {
  const { box, piece } = floating
  if (floating.kind === 'move') {
    Object.assign(context, { fillStyle: view.colours.dead, globalAlpha: 0.8 })
    context.fillRect(...rectangleOf(floating.from, view))
  }
  if (piece) {
    const { picture } = piece
    const key = `${states} ${view.colours.accent}`
    const known = canvases.get(picture)
    const canvas = known?.key === key ? known.canvas : canvasOf(picture, states, view.colours.accent)
    canvases.set(picture, { key, canvas })
    const { x, y, size } = view.rect(box.x, box.y)
    const side = size * Number(picture.scale)
    Object.assign(context, { imageSmoothingEnabled: side < 1, globalAlpha: 0.85 })
    context.drawImage(canvas, x, y, picture.width * side, picture.height * side)
  }
  paintBox(box, context, view)
}

export const overlayOf =
  (editor: Editor): Overlay =>
  (...painting) => {
    const states = editor.session.player.world?.colours
    for (const preview of editor.previews) {
      if ('cells' in preview) paintStroke(preview, states, ...painting)
      else paintFloating(preview, states, ...painting)
    }
    if (editor.floating) paintFloating(editor.floating, states, ...painting)
    else if (editor.selection) paintBox(editor.selection, ...painting)
  }

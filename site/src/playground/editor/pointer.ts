/** What a press, a drag and a release on the board do with each tool. Enter is a press and a release at the cursor. */

import { type Box, type Cell, contains, extentOf } from '../../player/geometry.ts'
import type { Gesture } from '../../player/life-player.ts'
import type { State } from '../model/state.ts'
import { notify, report } from '../notice.ts'
import { boxAround, type Editor, keyOf, type Stroke } from './editor.ts'

/** One gesture under way. */
interface Drag {
  move(gesture: Gesture): void
  end(gesture: Gesture): void
}

/** Below this many pixels to a cell nobody can aim at one, so a drag pans, as in the player. */
const MIN_DRAWING_ZOOM = 2
/** From this zoom on, a double-click has no need to go closer. */
const CLOSE_ZOOM = 16

const isKey = ({ event }: Gesture): boolean => event instanceof KeyboardEvent
const isTouch = ({ event }: Gesture): boolean => event instanceof PointerEvent && event.pointerType === 'touch'

function boxBetween(a: Cell, b: Cell): Box {
  const span = (p: bigint, q: bigint): bigint[] => (p < q ? [p, q - p + 1n] : [q, p - q + 1n])
  const [[x, width], [y, height]] = [span(a.x, b.x), span(a.y, b.y)]
  return { x, y, width, height }
}

function lineBetween(from: Cell, to: Cell): Cell[] {
  const [right, down] = [Number(to.x - from.x), Number(to.y - from.y)]
  const steps = Math.max(Math.abs(right), Math.abs(down), 1)
  const along = (span: number, i: number): bigint => BigInt(Math.round((span * i) / steps))
  return Array.from({ length: steps + 1 }, (_, i) => ({ x: from.x + along(right, i), y: from.y + along(down, i) }))
}

/** A stroke that starts on a cell in the pen's state erases. */
function drawing(editor: Editor, { cell: start }: Gesture): Drag {
  const { session, previews, tool, pen } = editor
  const { player } = session
  const earlier = [...previews].findLast((preview) => 'cells' in preview && preview.cells.has(keyOf(start)))
  const old = earlier && 'state' in earlier ? earlier.state : player.getCell(start.x, start.y)
  const stroke: Stroke = { cells: new Map(), state: tool === 'draw' && old !== pen ? pen : 0 }
  const extent = extentOf(player.world)
  let last = start
  function extend(to: Cell): void {
    for (const cell of lineBetween(last, to)) if (contains(extent, cell)) stroke.cells.set(keyOf(cell), cell)
    last = to
    player.redraw()
  }
  session.hold(true)
  previews.add(stroke)
  extend(start)
  return {
    move: ({ cell }) => player.camera.zoom >= MIN_DRAWING_ZOOM && extend(cell),
    end({ isCancelled }) {
      if (isCancelled) previews.delete(stroke)
      else editor.apply({ type: 'stroke', cells: [...stroke.cells.values()], state: stroke.state }, stroke)
      session.hold(false)
    },
  }
}

function selecting(editor: Editor, { start }: Gesture): Drag {
  const before = editor.selection
  let hasMoved = false
  return {
    move({ cell }) {
      hasMoved ||= keyOf(cell) !== keyOf(start)
      if (hasMoved) editor.select(boxBetween(start, cell))
    },
    end(gesture) {
      if (gesture.isCancelled) return editor.select(before)
      if (!isKey(gesture)) return void (hasMoved || editor.select(undefined))
      // By keyboard, one Enter sets a corner and the next its opposite.
      const { anchor } = editor
      editor.set({ anchor: anchor ? undefined : start })
      editor.select(boxBetween(anchor ?? start, start))
    },
  }
}

/** A mouse places the piece as it lets go. A finger hides the piece, so it only moves it, and a button places it. */
function carrying(editor: Editor, first: Gesture, box: Box, placesOnRelease: boolean): Drag {
  const held = contains(box, first.cell) || isKey(first) ? box : boxAround(first.cell, box)
  const move = ({ cell, start }: Gesture): void =>
    editor.hover({ ...held, x: held.x + cell.x - start.x, y: held.y + cell.y - start.y })
  move(first)
  return {
    move,
    end({ isCancelled }) {
      if (isCancelled) editor.hover(box)
      if (placesOnRelease) editor.place()
    },
  }
}

/** Undefined if the gesture is left to the player, which pans. */
function dragFor(editor: Editor, gesture: Gesture): Drag | undefined {
  const { tool, floating, selection, session } = editor
  if (floating) return carrying(editor, gesture, floating.box, !isTouch(gesture))
  if (tool === 'pan') return undefined
  if (tool !== 'select') return session.player.camera.zoom < MIN_DRAWING_ZOOM ? undefined : drawing(editor, gesture)
  if (isKey(gesture) || !selection || !contains(selection, gesture.cell)) return selecting(editor, gesture)
  editor.lift()
  return carrying(editor, gesture, selection, true)
}

export function watchPointer(editor: Editor): void {
  const { session } = editor
  const { player } = session
  let drag: Drag | undefined
  /** The last two presses, each with the state before it if it drew. */
  let presses: { cell: Cell; before?: Promise<State> }[] = []

  player.addEventListener('life-press', (event) => {
    const gesture = event.detail
    const isPanning = gesture.event.shiftKey || (editor.tool === 'pan' && !editor.floating)
    drag = undefined
    presses = [...presses.slice(-1), { cell: gesture.cell }]
    if (isKey(gesture)) event.preventDefault()
    if (isPanning) return
    if (session.state.goal !== undefined) {
      event.preventDefault()
      return notify('A jump is under way. To edit the board, stop it first.')
    }
    const draws = !editor.floating && editor.tool !== 'select'
    drag = dragFor(editor, gesture)
    if (!drag) return
    event.preventDefault()
    if (draws) presses[presses.length - 1].before = session.mark()
  })
  player.addEventListener('life-drag', ({ detail }) => drag?.move(detail))
  player.addEventListener('life-release', ({ detail }) => {
    drag?.end(detail)
    drag = undefined
  })

  player.addEventListener('life-point', () => {
    const { floating, anchor } = editor
    const { pointer } = player
    if (drag || !pointer) return
    if (floating) editor.hover(boxAround(pointer, floating.box))
    else if (anchor) editor.select(boxBetween(anchor, pointer))
  })

  // A double-click asks for a closer look. What its two clicks drew is taken back.
  player.addEventListener('dblclick', () => {
    const [first, second] = presses
    presses = []
    const { camera } = player
    if (!first?.before || !second?.before) return
    const isClose = camera.zoom >= CLOSE_ZOOM
    const reach = isClose ? 0n : BigInt(Math.floor(4 / camera.zoom))
    const { width, height } = boxBetween(first.cell, second.cell)
    if (width > reach + 1n || height > reach + 1n) return
    first.before.then((state) => session.revert(state)).catch(report)
    if (!isClose) player.camera = { ...second.cell, dx: 0.5, dy: 0.5, zoom: Math.min(camera.zoom * 3, CLOSE_ZOOM) }
  })
}

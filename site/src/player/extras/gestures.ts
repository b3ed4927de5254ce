/** Turns the mouse, fingers and keys on the canvas into what the player can do. */

import { type Cell, clamp, contains } from '../geometry.ts'
import type { Camera } from '../view/camera.ts'

/** A press, drag or release, for a page that takes a gesture over. */
export interface Gesture {
  readonly cell: Cell
  /** Where it began. */
  readonly start: Cell
  /** The browser's own event, for its keys and its kind of pointer. */
  readonly event: PointerEvent | KeyboardEvent
  /** On release: it became a pinch or a scroll, and should have no effect. */
  readonly isCancelled: boolean
}

/** A state, or under two states whether it is alive. */
export type Ink = number | boolean

export interface Actions {
  /** Says whether the page takes the gesture over, which it can do at the press. */
  offer(phase: 'press' | 'drag' | 'release', gesture: Gesture): boolean
  canDraw(): boolean
  canMove(): boolean
  /** What a stroke from this cell draws. */
  inkAt(cell: Cell): Ink
  ink(cells: Cell[], ink: Ink): void
  /** Play waits while a stroke lasts. */
  hold(isHeld: boolean): void
  pointer(): Cell | null
  point(cell: Cell | null, isKeyboard?: boolean): void
  moved(): void
  dive(left: number, top: number): void
  toggle(): void
  step(frames: number): void
  fit(): void
}

type Point = readonly [left: number, top: number]

/** A finger that moves less is tapping, or waiting for the other finger of a pinch. */
const TAP_PIXELS = 6
/** A browser claims a finger for scrolling before it has moved this far. Until then, its stroke may be a scroll. */
const SCROLL_PIXELS = 24
/** Below this many pixels to a cell nobody can aim at one, so a drag pans. */
const MIN_DRAWING_ZOOM = 2
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1])

export function watchPointers(canvas: HTMLCanvasElement, camera: Camera, actions: Actions): void {
  const pointers = new Map<number, Point>()
  let mode: 'draw' | 'pan' | 'taken' | undefined
  let start: Cell
  let ink: Ink | undefined

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = canvas.getBoundingClientRect()
    return [clientX - left, clientY - top]
  }

  function stroke(from: Point, to: Point): void {
    ink ??= actions.inkAt(camera.cellAt(...from))
    const steps = Math.ceil((2 * distance(from, to)) / camera.zoom) || 1
    const along = (i: number, axis: 0 | 1): number => from[axis] + ((to[axis] - from[axis]) * i) / steps
    const cells = Array.from({ length: steps + 1 }, (_, i) => camera.cellAt(along(i, 0), along(i, 1)))
    actions.ink(cells, ink)
  }

  const offer = (phase: Parameters<Actions['offer']>[0], event: PointerEvent, at: Point, isCancelled = false) =>
    actions.offer(phase, { cell: camera.cellAt(...at), start, event, isCancelled })

  /** Over a player that cannot be panned, a finger scrolls the page unless it sets off sideways. */
  const isStroke = (event: PointerEvent, from: Point, to: Point): boolean =>
    event.pointerType === 'touch' && !actions.canMove()
      ? Math.abs(to[0] - from[0]) >= Math.max(SCROLL_PIXELS, Math.abs(to[1] - from[1]))
      : distance(from, to) >= TAP_PIXELS

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return
    const at = pointOf(event)
    canvas.setPointerCapture(event.pointerId)
    if (mode === 'taken') offer('release', event, [...pointers.values()][0], true)
    pointers.set(event.pointerId, at)
    start = camera.cellAt(...at)
    const draws = pointers.size === 1 && !event.button && !event.shiftKey && camera.zoom >= MIN_DRAWING_ZOOM
    mode = draws && actions.canDraw() ? 'draw' : actions.canMove() ? 'pan' : undefined
    if (pointers.size === 1 && !event.button && offer('press', event, at)) mode = 'taken'
    ink = undefined
    actions.hold(mode === 'draw')
    actions.point(camera.cellAt(...at))
    if (mode === 'draw' && event.pointerType !== 'touch') stroke(at, at)
  })

  canvas.addEventListener('pointermove', (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)]
    if (from && mode === 'taken') offer('drag', event, to)
    else if (from && mode === 'draw') {
      if (ink === undefined && !isStroke(event, from, to)) return
      stroke(from, to)
    } else if (from && mode === 'pan') {
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1]
      // In a pinch the cells midway between the fingers stay midway between them.
      camera.pan((from[0] - to[0]) / pointers.size, (from[1] - to[1]) / pointers.size)
      if (other) {
        const factor = (distance(to, other) || 1) / (distance(from, other) || 1)
        camera.zoomBy(factor, (to[0] + other[0]) / 2, (to[1] + other[1]) / 2)
      }
      actions.moved()
    }
    if (from) pointers.set(event.pointerId, to)
    actions.point(camera.cellAt(...to))
  })

  function lift(event: PointerEvent): void {
    const at = pointers.get(event.pointerId)
    if (!at) return
    const isCancelled = event.type === 'pointercancel'
    if (mode === 'taken') {
      mode = undefined
      offer('release', event, at, isCancelled)
    } else if (mode === 'draw' && ink === undefined && !isCancelled) {
      const to = pointOf(event)
      if (distance(at, to) < SCROLL_PIXELS) stroke(at, distance(at, to) < TAP_PIXELS ? at : to)
    }
    pointers.delete(event.pointerId)
    actions.hold(false)
  }
  canvas.addEventListener('pointerup', lift)
  canvas.addEventListener('pointercancel', lift)
  // A finger leaves as it lifts, and the cell that it tapped should stay pointed at.
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || actions.point(null))

  canvas.addEventListener('dblclick', (event) => {
    if (!actions.canMove() || camera.zoom >= MIN_DRAWING_ZOOM) return
    actions.dive(...pointOf(event))
    actions.moved()
  })

  canvas.addEventListener(
    'wheel',
    (event) => {
      if (!actions.canMove()) return
      event.preventDefault()
      // A trackpad's pinch comes as small turns of the wheel with Ctrl down.
      const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1)
      camera.zoomBy(2 ** clamp(-turn / 300, -1, 1), ...pointOf(event))
      actions.moved()
    },
    { passive: false },
  )
}

export function watchKeys(canvas: HTMLCanvasElement, camera: Camera, actions: Actions): void {
  const centre = (): Cell => camera.cellAt(camera.width / 2, camera.height / 2)

  function moveView(change: () => void): void {
    if (!actions.canMove()) return
    change()
    actions.moved()
  }

  function arrow([right, down]: Point, isShifted: boolean): void {
    if (actions.canMove() && (isShifted || !actions.canDraw() || camera.zoom < MIN_DRAWING_ZOOM)) {
      moveView(() => camera.pan(right * 48, down * 48))
      return
    }
    const from = actions.pointer()
    const to = from && contains(camera.box, from) ? { x: from.x + BigInt(right), y: from.y + BigInt(down) } : centre()
    if (!contains(camera.box, to)) moveView(() => camera.pan(right * camera.zoom, down * camera.zoom))
    if (contains(camera.box, to)) actions.point(to, true)
  }

  const zoom = (factor: number) => () => moveView(() => camera.zoomBy(factor))
  const keys: Record<string, (event: KeyboardEvent) => void> = {
    ' ': actions.toggle,
    '.': () => actions.step(1),
    ',': () => actions.step(-1),
    '+': zoom(2),
    '=': zoom(2),
    '-': zoom(0.5),
    f: actions.fit,
    Enter(event) {
      const cell = actions.pointer() ?? centre()
      const gesture = { cell, start: cell, event, isCancelled: false }
      if (actions.offer('press', gesture)) actions.offer('release', gesture)
      else if (actions.canDraw()) actions.ink([cell], actions.inkAt(cell))
      actions.point(cell, true)
    },
  }

  canvas.addEventListener('keydown', (event) => {
    const { key } = event
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in ARROWS || key in keys)) return
    event.preventDefault()
    if (key in ARROWS) arrow(ARROWS[key], event.shiftKey)
    else keys[key](event)
  })
  canvas.addEventListener('blur', () => actions.point(null))
}

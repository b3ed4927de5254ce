/** What each gesture does to a player. */

import type { Controller } from '../controller.ts'
import { type Cell, contains, extentOf } from '../geometry.ts'
import { dive } from './follow.ts'
import { type Actions, type Ink, watchKeys, watchPointers } from './gestures.ts'

/** Below this many pixels to a cell, an outline would hide it. */
const CURSOR_ZOOM = 6

const STYLE = `
canvas{user-select:none;-webkit-user-select:none;-webkit-tap-highlight-color:transparent}
:host([zoomable]) canvas{cursor:grab}
:host([editable]:not([tool=pan])) canvas{cursor:crosshair;touch-action:pan-y pinch-zoom}
:host([zoomable]) .stage canvas[tabindex]{touch-action:none}
.spoken{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}`

/** Adds what only gestures need to the shadow tree, and returns the place for a screen reader's words. */
function extendShell({ host, shell }: Controller): HTMLElement {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(STYLE)
  host.shadowRoot?.adoptedStyleSheets.push(sheet)
  const spoken = Object.assign(document.createElement('div'), { className: 'spoken', ariaLive: 'polite' })
  shell.stage.after(spoken)
  return spoken
}

/** With `spoken`, it is the keyboard that points, and the cell is described there. */
function point(controller: Controller, at: Cell | null, spoken?: HTMLElement): void {
  const { pointer, timeline, stage } = controller
  const { world } = controller
  const cell = at && contains(extentOf(world), at) ? at : spoken ? pointer : null
  if (cell && spoken) {
    const isAlive = timeline.cells?.isAlive(cell)
    const live = world?.states ? `state ${timeline.cells?.stateAt(cell)}` : 'alive'
    const state = isAlive === undefined ? 'not known' : isAlive ? live : 'dead'
    spoken.textContent = `${cell.x}, ${cell.y}: ${state}`
  }
  if (cell?.x === pointer?.x && cell?.y === pointer?.y) return
  controller.pointer = cell
  stage.redraw()
  controller.emit('point')
}

/** A stroke that starts on a cell in the pen's state erases. A pen that the rule lacks draws in state 1. */
function inkAt({ host, timeline, world }: Controller, cell: Cell): Ink {
  if (host.getAttribute('tool') === 'erase') return false
  if (!world?.states) return !timeline.cells?.isAlive(cell)
  const asked = Number(host.getAttribute('pen'))
  const pen = Number.isInteger(asked) && asked > 0 && asked < world.states ? asked : 1
  return timeline.cells?.stateAt(cell) === pen ? 0 : pen
}

/** Outlines the cell that is pointed at, where it can be drawn on or the keyboard points. */
export function paintCursor(context: CanvasRenderingContext2D, { settings, shell, stage, pointer }: Controller): void {
  const { camera } = stage
  if (!pointer || camera.zoom < CURSOR_ZOOM || !(settings.canDraw || shell.canvas.matches(':focus-visible'))) return
  context.strokeRect(camera.left(pointer.x), camera.top(pointer.y), camera.zoom, camera.zoom)
}

export function watchInput(controller: Controller): void {
  const { host, settings, timeline, stage, shell } = controller
  const spoken = extendShell(controller)
  const actions: Actions = {
    offer: (phase, gesture) => !controller.emit(phase, gesture),
    canDraw: () => settings.canDraw,
    canMove: () => host.hasAttribute('zoomable'),
    inkAt: (cell) => inkAt(controller, cell),
    ink: (cells, ink) => controller.drawing.ink(cells, ink),
    hold: (isHeld) => controller.playback.hold(isHeld),
    pointer: () => controller.pointer,
    point: (cell, isKeyboard) => point(controller, cell, isKeyboard ? spoken : undefined),
    moved: () => controller.moved(),
    dive: (left, top) => timeline.cells && dive(stage.framing, timeline.cells, left, top),
    toggle: () => controller.toggle(),
    step: (frames) => host.step(frames),
    fit: () => host.fit(),
  }
  for (const watch of [watchPointers, watchKeys]) watch(shell.canvas, stage.camera, actions)
}

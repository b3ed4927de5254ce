/** What each gesture does to a player. */

import type { Controller } from '../controller.ts'
import { type Cell, contains, gridBox } from '../geometry.ts'
import { dive } from './follow.ts'
import { type Actions, watchKeys, watchPointers } from './gestures.ts'

function point(controller: Controller, at: Cell | null, isKeyboard?: boolean): void {
  const { pointer, timeline, shell, stage } = controller
  const grid = gridBox(controller.world)
  const cell = at && (!grid || contains(grid, at)) ? at : isKeyboard ? pointer : null
  if (cell && isKeyboard) {
    const isAlive = timeline.cells?.isAlive(cell)
    const state = isAlive === undefined ? 'not known' : isAlive ? 'alive' : 'dead'
    shell.spoken.textContent = `${cell.x}, ${cell.y}: ${state}`
  }
  if (cell?.x === pointer?.x && cell?.y === pointer?.y) return
  controller.pointer = cell
  stage.redraw()
  controller.emit('point')
}

export function watchInput(controller: Controller): void {
  const { host, settings, timeline, stage, shell } = controller
  const actions: Actions = {
    offer: (phase, gesture) => !controller.emit(phase, gesture),
    canDraw: () => settings.canDraw,
    canMove: () => host.hasAttribute('zoomable'),
    inkAt: (cell) => host.getAttribute('tool') !== 'erase' && !timeline.cells?.isAlive(cell),
    ink: (cells, alive) => controller.drawing.ink(cells, alive),
    hold: (isHeld) => controller.playback.hold(isHeld),
    pointer: () => controller.pointer,
    point: (cell, isKeyboard) => point(controller, cell, isKeyboard),
    moved: () => controller.moved(),
    dive: (left, top) => timeline.cells && dive(stage.framing, timeline.cells, left, top),
    toggle: () => controller.toggle(),
    step: (frames) => host.step(frames),
    fit: () => host.fit(),
  }
  for (const watch of [watchPointers, watchKeys]) watch(shell.canvas, stage.camera, actions)
}

/** The states to draw in, under a rule with more than two. */

import type { World } from '../../player/api.ts'
import { byId, make, write } from '../dom.ts'
import type { Editor } from '../editor/editor.ts'

/** Past this many, the swatches may not all be in sight, so a state can be typed too. */
const FEW_STATES = 8

/** From state 1 on. */
const WIREWORLD = ['Head', 'Tail', 'Wire']
const HISTORY = ['On', 'Was on', 'Marked on', 'Marked off', 'Start', 'Wall']

function namesOf({ rule, states = 2, ruleFile }: World): readonly string[] {
  if (rule === 'WireWorld' && states === 4) return WIREWORLD
  if (ruleFile) return []
  if (rule.endsWith('History')) return HISTORY
  return states === 3 ? ['Alive', 'Dying'] : ['Alive']
}

function swatchOf(world: World, state: number): HTMLElement {
  const name = namesOf(world)[state - 1]
  const title = name ? `${name} (state ${state})` : `State ${state}`
  const radio = make('input', { type: 'radio', name: 'pen', value: String(state), ariaLabel: title })
  const colour = make('span', { className: 'swatch' })
  colour.style.background = world.colours?.[state] ?? ''
  return make('label', { title }, radio, colour, name ?? String(state))
}

export function setUpPalette(editor: Editor): void {
  const { session } = editor
  const swatches = byId('swatches')
  const number = byId<HTMLInputElement>('pen')
  let shown = ''
  let shownPen = 0

  function showPen(): void {
    const radio = swatches.querySelectorAll('input')[editor.pen - 1]
    if (!radio || editor.pen === shownPen) return
    shownPen = editor.pen
    radio.checked = true
    if (number.valueAsNumber !== editor.pen) number.value = String(editor.pen)
    // Sideways only: `scrollIntoView` would move the page too.
    const [{ left, right }, row] = [radio.getBoundingClientRect(), swatches.getBoundingClientRect()]
    swatches.scrollLeft += Math.min(0, left - row.left) + Math.max(0, right - row.right)
  }

  function showStates(): void {
    const { world, background } = session.player
    if (!world || session.isBusy) return
    const note = 'Empty space comes alive under this rule, so the board shows the cells that differ from it.'
    write('rule-note', background === undefined ? '' : note)
    const { rule, states = 2, colours } = world
    const key = `${rule} ${states} ${colours}`
    if (key === shown) return
    shown = key
    shownPen = 0
    byId('palette').hidden = states === 2
    byId<HTMLSelectElement>('colour').disabled = colours !== undefined
    Object.assign(number, { max: String(states - 1), hidden: states <= FEW_STATES })
    swatches.replaceChildren(...Array.from({ length: states > 2 ? states - 1 : 0 }, (_, i) => swatchOf(world, i + 1)))
    // A circuit is mostly wire.
    editor.set({ pen: namesOf(world) === WIREWORLD ? WIREWORLD.length : 1 })
  }

  // A click, so that the swatch that is checked already takes up the pen too. Arrow keys click as they move.
  swatches.addEventListener('click', ({ target }) => {
    if (target instanceof HTMLInputElement) editor.choosePen(Number(target.value))
  })
  number.addEventListener('input', () => editor.choosePen(number.valueAsNumber))
  number.addEventListener('blur', () => {
    number.value = String(editor.pen)
  })
  editor.addEventListener('change', showPen)
  session.addEventListener('change', showStates)
  showStates()
}

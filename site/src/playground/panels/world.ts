/** The rule and the edges. A change keeps the cells that are shown, and their generation. */

import type { Edges } from '../../../../worker/api-types.ts'
import { byId } from '../dom.ts'
import type { Editor } from '../editor/editor.ts'
import { notify } from '../notice.ts'
import type { WorldFields } from '../worker/edits.ts'

const DEFAULT_WIDTH = 64n
const DEFAULT_HEIGHT = 40n
const MARGIN = 16n

/** A strip is shown as the edges that its finite side has, by the letter that Golly gives it. */
const STRIP_EDGES: Record<string, Edges | undefined> = { P: 'dead', T: 'wrap' }

export function setUpWorld(editor: Editor): void {
  const { session } = editor
  const { player } = session
  const [named, edges] = ['named-rule', 'edges'].map((id) => byId<HTMLSelectElement>(id))
  const [rule, width, height] = ['rule', 'width', 'height'].map((id) => byId<HTMLInputElement>(id))
  /** The fields that hold what is being typed, or a rule that was refused and waits to be mended. */
  const typed = new Set<HTMLElement>()

  function show(): void {
    const { world } = player
    if (!world || session.isBusy) return
    const isNamed = [...named.options].some(({ value }) => value === world.rule)
    const values = new Map<HTMLInputElement | HTMLSelectElement, string>([
      [rule, world.rule],
      [named, isNamed ? world.rule : ''],
      [edges, STRIP_EDGES[world.width && world.height ? '' : (world.grid?.[0] ?? '')] ?? world.edges],
      [width, String(world.width ?? '')],
      [height, String(world.height ?? '')],
    ])
    // Even writing the same value would move the caret.
    for (const [field, value] of values) if (!typed.has(field) && field.value !== value) field.value = value
    byId('size').hidden = world.edges === 'infinite'
  }

  async function changeRule(): Promise<void> {
    const text = rule.value
    const isTaken = await editor.apply({ type: 'world', fields: { rule: text.trim() || 'B3/S23' } })
    if (rule.value !== text) return
    if (isTaken) typed.delete(rule)
    rule.ariaInvalid = String(!isTaken)
    show()
  }

  function changeGrid(): void {
    const kind = edges.value === 'other' ? undefined : (edges.value as Edges)
    const sides = [width.valueAsNumber, height.valueAsNumber]
    const isStrip = kind !== undefined && sides.filter((side) => side === 0).length === 1
    if (kind !== 'infinite' && !sides.every((side) => Number.isInteger(side) && side >= (isStrip ? 0 : 1))) {
      show()
      notify(
        "A grid's width and height are whole numbers of cells, 1 or more. With dead or wrapping edges, one may be 0 for no end.",
      )
      return
    }
    const strip = { grid: `${kind === 'dead' ? 'P' : 'T'}${sides}` }
    const finite = { edges: kind, width: sides[0], height: sides[1] }
    const fields: WorldFields = kind === 'infinite' ? { edges: kind } : isStrip ? strip : finite
    editor.select(undefined)
    editor.apply({ type: 'world', fields })
  }

  for (const field of [rule, width, height]) field.addEventListener('input', () => typed.add(field))
  rule.addEventListener('change', changeRule)
  named.addEventListener('change', () => {
    rule.value = named.value
    changeRule()
  })
  for (const side of [width, height]) {
    side.addEventListener('change', () => {
      typed.delete(side)
      changeGrid()
    })
    side.addEventListener('blur', () => typed.delete(side))
  }
  edges.addEventListener('change', () => {
    const roomFor = (side = 0n, least: bigint): string => String(side + MARGIN > least ? side + MARGIN : least)
    width.value ||= roomFor(player.bounds?.width, DEFAULT_WIDTH)
    height.value ||= roomFor(player.bounds?.height, DEFAULT_HEIGHT)
    byId('size').hidden = edges.value === 'infinite'
    changeGrid()
  })
  session.addEventListener('pattern', () => {
    if (document.activeElement === rule) return
    typed.delete(rule)
    rule.ariaInvalid = 'false'
  })
  // Play changes no rule, and writing to a menu would close it.
  let wasBusy = true
  session.addEventListener('change', () => {
    if (wasBusy) show()
    wasBusy = session.isBusy
  })
  show()
}

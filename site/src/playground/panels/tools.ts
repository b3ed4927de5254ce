/** The tool buttons, and the bar of commands for a selection or a floating piece. */

import { grouped } from '../../player/geometry.ts'
import { byId, onClick } from '../dom.ts'
import type { Editor } from '../editor/editor.ts'
import { overlayOf } from '../editor/overlay.ts'
import { focusBoard } from './board.ts'

export function setUpTools(editor: Editor, open: (text: string) => void): void {
  const { player } = editor.session
  const bar = byId('edit-bar')

  function hint(): string {
    const { floating, selection } = editor
    const box = floating?.box ?? selection
    const size = box && `${grouped(box.width)} × ${grouped(box.height)}`
    return floating?.kind === 'stamp' ? floating.text : (size ?? 'Drag to select')
  }

  function show(): void {
    const { tool, floating, selection } = editor
    const mode = floating?.kind ?? (selection ? 'selection' : tool === 'select' ? 'empty' : undefined)
    const hadFocus = bar.contains(document.activeElement)
    for (const radio of byId('tools').querySelectorAll('input'))
      radio.checked = radio.value === tool && mode !== 'stamp'
    byId('stamp').classList.toggle('active', mode === 'stamp')
    player.setAttribute('tool', tool === 'pan' && !floating ? 'pan' : 'draw')
    bar.hidden = !mode
    for (const part of bar.querySelectorAll<HTMLElement>('[data-modes]')) {
      part.hidden = !part.dataset.modes?.split(' ').includes(mode ?? '')
    }
    byId('edit-hint').textContent = hint()
    byId('edit-cancel').textContent = mode === 'stamp' ? 'Done' : 'Cancel'
    if (hadFocus && (!bar.contains(document.activeElement) || document.activeElement?.closest('[hidden]'))) {
      focusBoard(player)
    }
    player.redraw()
  }

  onClick('open-instead', () => {
    const { floating } = editor
    editor.cancel()
    if (floating?.kind === 'paste') open(floating.text)
  })
  player.overlay = overlayOf(editor)
  editor.addEventListener('change', show)
  show()
}

/** Every command that has a button or a key, by the name in the button's `data-command`. */

import { report } from '../notice.ts'
import type { Clipboard } from './clipboard.ts'
import type { Editor } from './editor.ts'

/** What the commands need of the panels. */
interface Panels {
  readonly clipboard: Clipboard
  paste(system: string | undefined): Promise<void>
  openLibrary(purpose: 'open' | 'stamp'): void
  toggleFullScreen(): void
  leaveFullScreen(): void
}

function commandsOf(editor: Editor, panels: Panels) {
  const { session } = editor
  const { player } = session
  const { clipboard } = panels
  const walk = (way: 'undo' | 'redo') => (): Promise<void> => {
    if (editor.floating?.kind !== 'stamp') editor.set({ floating: undefined, selection: undefined, anchor: undefined })
    return session[way]()
  }
  return {
    draw: () => editor.choose('draw'),
    erase: () => editor.choose('erase'),
    select: () => editor.choose('select'),
    pan: () => editor.choose('pan'),
    'next-state': () => editor.choosePen(editor.pen + 1),
    'previous-state': () => editor.choosePen(editor.pen - 1),
    'pick-state': () => editor.choosePen(player.pointer ? player.getCell(player.pointer.x, player.pointer.y) : 0),
    library: () => panels.openLibrary('open'),
    stamp: () => panels.openLibrary('stamp'),
    undo: walk('undo'),
    redo: walk('redo'),
    'select-all': () => editor.selectAll(),
    copy: () => clipboard.copy(false),
    cut: () => clipboard.copy(true),
    paste: async () => panels.paste(await clipboard.read()),
    delete: () => editor.erase(),
    fill: () => editor.fill(),
    move: () => editor.lift(),
    'rotate-right': () => editor.turn('rot90'),
    'rotate-left': () => editor.turn('rot270'),
    'flip-x': () => editor.turn('flip-x'),
    'flip-y': () => editor.turn('flip-y'),
    place: () => editor.place(),
    cancel: () => editor.cancel() || panels.leaveFullScreen(),
    play: () => session.setPlaying(!session.playing),
    step: () => session.step(1),
    back: () => session.step(-1),
    rewind: () => session.jump('start'),
    'zoom-in': () => player.zoom(2),
    'zoom-out': () => player.zoom(0.5),
    fit: () => session.fit(),
    'full-screen': panels.toggleFullScreen,
  }
}

export type Command = keyof ReturnType<typeof commandsOf>

/** With Ctrl or Command, anywhere on the page but in a text field. Pasting comes as an event of its own. */
const CHORDS: Record<string, Command> = { z: 'undo', Z: 'redo', y: 'redo', a: 'select-all', c: 'copy', x: 'cut' }

/** While the board or one of its buttons has the focus. */
const KEYS: Record<string, Command> = {
  d: 'draw',
  e: 'erase',
  s: 'select',
  p: 'pan',
  ']': 'next-state',
  '[': 'previous-state',
  i: 'pick-state',
  l: 'library',
  t: 'stamp',
  m: 'move',
  n: 'fill',
  r: 'rotate-right',
  R: 'rotate-left',
  x: 'flip-x',
  y: 'flip-y',
  f: 'fit',
  F: 'full-screen',
  '.': 'step',
  ',': 'back',
  Home: 'rewind',
  Delete: 'delete',
  Backspace: 'delete',
  Escape: 'cancel',
}

const ARROWS: Record<string, [bigint, bigint]> = {
  ArrowLeft: [-1n, 0n],
  ArrowRight: [1n, 0n],
  ArrowUp: [0n, -1n],
  ArrowDown: [0n, 1n],
}

export const isTextField = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('textarea, input:not([type=radio], [type=range], [type=file])')

export function watchCommands(editor: Editor, panels: Panels): void {
  const commands = commandsOf(editor, panels)
  const { player } = editor.session
  const run = (name: Command): unknown => Promise.resolve(commands[name]()).catch(report)

  function commandFor(event: KeyboardEvent, target: Element): Command | undefined {
    // Caps Lock must not turn one command into another.
    const key = event.key.length > 1 ? event.key : event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase()
    if (event.ctrlKey || event.metaKey) {
      const copiesText = 'cx'.includes(key) && (!editor.selection || (target !== player && String(getSelection())))
      return copiesText ? undefined : CHORDS[key]
    }
    if (target === player && key === ' ') return 'play'
    if (key === 'Home' && target !== player) return undefined
    return target.closest('.board') || key === 'Escape' ? KEYS[key] : undefined
  }

  // In the capture phase, so that the session and not the player answers the keys that both know.
  const onKey = (event: KeyboardEvent): void => {
    const { target, key } = event
    if (!(target instanceof Element) || isTextField(target) || target.closest('dialog') || event.altKey) return
    const nudges = target === player && editor.floating && key in ARROWS && !event.shiftKey
    const command = commandFor(event, target)
    if (nudges) editor.nudge(...ARROWS[key])
    else if (target === player && editor.floating && key === 'Enter') editor.place()
    else if (command) run(command)
    else if (/^[1-9]$/.test(key) && target.closest('.board') && !event.ctrlKey && !event.metaKey)
      editor.choosePen(Number(key))
    else return
    event.preventDefault()
    event.stopPropagation()
  }
  document.addEventListener('keydown', onKey, { capture: true })

  // A button that looks disabled still runs: a change that is on its way may give it something to do.
  for (const button of document.querySelectorAll<HTMLElement>('#playground [data-command]')) {
    button.addEventListener('click', () => run(button.dataset.command as Command))
  }
}

/** Ways to get a pattern, other than the library: a soup, and text or a file from outside. */

import { type Box, gridBox } from '../../player/geometry.ts'
import { byId, onClick, onSubmit, whileBusy } from '../dom.ts'
import type { Clipboard } from '../editor/clipboard.ts'
import { isTextField } from '../editor/commands.ts'
import { boxAround, type Editor, middleOf } from '../editor/editor.ts'
import type { Moment } from '../model/state.ts'
import { notify, report } from '../notice.ts'
import { ask } from '../worker/client.ts'
import { focusBoard, reveal } from './board.ts'

const SOUP: Box = { x: 0n, y: 0n, width: 48n, height: 48n }
const MAX_SOUP_SIDE = 1024n
/** The library's limit on a file. */
const MAX_FILE_BYTES = 2 ** 28
const MAX_NAME_LENGTH = 100

export async function openMoment(editor: Editor, moment: Moment): Promise<void> {
  await editor.session.open(moment)
  editor.set({ selection: undefined, floating: undefined, anchor: undefined })
  reveal(editor.session.player)
}

let readings = 0

/** Of several that are being read, the last wins. */
export async function openFile(editor: Editor, file: string | File): Promise<void> {
  const turn = ++readings
  if (file instanceof File && file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is too large: the limit is 256 MB.`)
  const { pattern, warnings } = await ask(
    'read',
    typeof file === 'string' ? file : new Uint8Array(await file.arrayBuffer()),
  )
  if (turn !== readings) return
  await openMoment(editor, { source: { pattern }, elapsed: 0n })
  if (warnings.length > 0) notify(warnings.join(' '))
}

/** With nothing on the board to add it to, a pattern from outside opens, under its own rule. Otherwise it floats. */
export async function paste(editor: Editor, clipboard: Clipboard, system: string | undefined, isOnDemo: boolean) {
  const { player } = editor.session
  const contents = await clipboard.contents(system)
  if (!contents) return
  await editor.session.idle()
  const isBlank = player.population === 0n && !player.world?.grid
  if (!contents.isOwn && (isOnDemo || isBlank)) return openFile(editor, contents.text)
  editor.float(contents.text, 'paste')
  reveal(player)
  focusBoard(player)
}

export function setUpPatterns(editor: Editor, pasteText: (text: string | undefined) => Promise<void>): void {
  const { session } = editor
  const { player } = session

  async function showName(): Promise<void> {
    const { signal } = session
    const { pattern = '' } = session.state.moment.source
    const isName = pattern.length < MAX_NAME_LENGTH && /^[^\n]+$/.test(pattern)
    const entry = isName ? await ask('describe', pattern).catch(() => undefined) : undefined
    if (signal.aborted) return
    byId('pattern-name').textContent = entry?.name ?? 'Your own'
    // The library's facts hold only in Conway's own universe.
    byId('about').textContent = entry && player.world?.rule === 'B3/S23' && !player.world.grid ? entry.description : ''
  }

  async function restart(withSoup: boolean): Promise<void> {
    const grid = gridBox(player.world)
    const capped = (side: bigint): bigint => (side < MAX_SOUP_SIDE ? side : MAX_SOUP_SIDE)
    const box = grid ? boxAround(middleOf(grid), { width: capped(grid.width), height: capped(grid.height) }) : SOUP
    const soup = withSoup ? { box, density: session.state.options.density } : undefined
    if (!withSoup) session.setPlaying(false)
    editor.choose(withSoup ? editor.tool : 'draw')
    editor.select(undefined)
    if (await editor.apply({ type: 'restart', soup })) reveal(player)
  }

  const open = (file: string | File) => whileBusy('choose-file', () => openFile(editor, file)).catch(report)
  onClick('soup', () => restart(true))
  onClick('clear', () => restart(false))
  onSubmit('paste', () => open(byId<HTMLTextAreaElement>('pasted').value))

  const chooser = byId<HTMLInputElement>('file')
  onClick('choose-file', () => chooser.click())
  chooser.addEventListener('change', () => {
    const file = chooser.files?.[0]
    // Else choosing the same file again, after mending it, would not count as a change.
    chooser.value = ''
    if (file) open(file)
  })

  document.addEventListener('paste', (event) => {
    const file = event.clipboardData?.files[0]
    if (!file && isTextField(event.target)) return
    event.preventDefault()
    if (file) open(file)
    else pasteText(event.clipboardData?.getData('text/plain')).catch(report)
  })
  document.addEventListener('drop', (event) => {
    player.classList.remove('dropping')
    const given =
      event.dataTransfer?.files[0] ?? (!isTextField(event.target) && event.dataTransfer?.getData('text/plain'))
    if (!given) return
    event.preventDefault()
    open(given)
  })
  document.addEventListener('dragover', (event) => {
    event.preventDefault()
    player.classList.add('dropping')
  })
  document.addEventListener('dragleave', () => player.classList.remove('dropping'))
  session.addEventListener('pattern', showName)
}

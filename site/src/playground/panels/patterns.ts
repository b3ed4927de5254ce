/** Ways to get a pattern, other than the library: a soup, and text or a file from outside. */

import { type Box, extentOf } from '../../player/geometry.ts'
import { byId, onClick, onSubmit, whileBusy } from '../dom.ts'
import type { Clipboard } from '../editor/clipboard.ts'
import { isTextField } from '../editor/commands.ts'
import { boxAround, type Editor, middleOf } from '../editor/editor.ts'
import { report } from '../notice.ts'
import { ask } from '../worker/client.ts'
import { focusBoard, reveal } from './board.ts'
import { isRuleFile, openFile, openFiles } from './opening.ts'

const SOUP: Box = { x: 0n, y: 0n, width: 48n, height: 48n }
const MAX_SOUP_SIDE = 1024n
const MAX_NAME_LENGTH = 100

/** With nothing on the board to add it to, a pattern from outside opens, under its own rule. Otherwise it floats. */
export async function paste(editor: Editor, clipboard: Clipboard, system: string | undefined, isOnDemo: boolean) {
  const { player } = editor.session
  const contents = await clipboard.contents(system)
  if (!contents) return
  await editor.session.idle()
  const isBlank = player.population === 0n && !player.world?.grid
  if (!contents.isOwn && (isOnDemo || isBlank || isRuleFile(contents.text))) return openFile(editor, contents.text)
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
    // The library's facts hold only under the pattern's own rule and edges.
    const isAtHome = entry && entry.rule === player.world?.rule && entry.isInfinite === !player.world.grid
    byId('about').textContent = isAtHome ? entry.description : ''
  }

  async function restart(withSoup: boolean): Promise<void> {
    const grid = extentOf(player.world, SOUP)
    const capped = (side: bigint): bigint => (side < MAX_SOUP_SIDE ? side : MAX_SOUP_SIDE)
    const box = boxAround(middleOf(grid), { width: capped(grid.width), height: capped(grid.height) })
    const soup = withSoup ? { box, density: session.state.options.density } : undefined
    if (!withSoup) session.setPlaying(false)
    editor.choose(withSoup ? editor.tool : 'draw')
    editor.select(undefined)
    if (await editor.apply({ type: 'restart', soup })) reveal(player)
  }

  const open = (...files: (string | File)[]) => whileBusy('choose-file', () => openFiles(editor, files)).catch(report)
  onClick('soup', () => restart(true))
  onClick('clear', () => restart(false))
  onSubmit('paste', () => open(byId<HTMLTextAreaElement>('pasted').value))

  const chooser = byId<HTMLInputElement>('file')
  onClick('choose-file', () => chooser.click())
  chooser.addEventListener('change', () => {
    const files = [...(chooser.files ?? [])]
    // Else choosing the same file again, after mending it, would not count as a change.
    chooser.value = ''
    if (files.length > 0) open(...files)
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
    const files = [...(event.dataTransfer?.files ?? [])]
    const text = !isTextField(event.target) && event.dataTransfer?.getData('text/plain')
    const given = files.length > 0 || !text ? files : [text]
    if (given.length === 0) return
    event.preventDefault()
    open(...given)
  })
  document.addEventListener('dragover', (event) => {
    event.preventDefault()
    player.classList.add('dropping')
  })
  document.addEventListener('dragleave', () => player.classList.remove('dropping'))
  session.addEventListener('pattern', showName)
}

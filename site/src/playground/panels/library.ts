/** The pattern picker: the library, searched in the editor's worker a page at a time, and the visitor's earlier boards. */

import { grouped } from '../../player/geometry.ts'
import { byId, make, onClick } from '../dom.ts'
import type { Editor } from '../editor/editor.ts'
import { canvasOf } from '../editor/picture.ts'
import { wordsFor } from '../messages.ts'
import { isSameSource, type Moment } from '../model/state.ts'
import { list } from '../model/storage.ts'
import { report } from '../notice.ts'
import { ask } from '../worker/client.ts'
import type { Entry } from '../worker/tasks.ts'
import { focusBoard, reveal } from './board.ts'
import { openMoment } from './opening.ts'

const PAGE_SIZE = 40
const MAX_CELL_PIXELS = 8
const THUMBNAIL_PIXELS = 56

/** What choosing a row does. A button beside each row does the other. */
type Purpose = 'open' | 'stamp'

/** Returns the function that opens it. */
export function setUpLibrary(editor: Editor): (purpose: Purpose) => void {
  const { session } = editor
  const dialog = byId<HTMLDialogElement>('library')
  const [query, kind, results] = [byId<HTMLInputElement>('query'), byId<HTMLSelectElement>('kind'), byId('results')]
  let purpose: Purpose = 'open'
  let searches = 0
  let searching: Promise<void> = Promise.resolve()

  function open(moment: Moment): void {
    dialog.close()
    openMoment(editor, moment).catch(report)
  }

  function stamp(name: string): void {
    dialog.close()
    editor.float(name, 'stamp')
    reveal(session.player)
    focusBoard(session.player)
  }

  function rowOf({ name, description, picture, colours }: Entry, colour: string): HTMLElement {
    const canvas = canvasOf(picture, colours, colour)
    const zoom = Math.min(MAX_CELL_PIXELS, Math.floor(THUMBNAIL_PIXELS / Math.max(picture.width, picture.height)))
    canvas.style.width = `${picture.width * zoom}px`
    const thumbnail = make('span', { className: 'thumbnail' }, canvas)
    thumbnail.style.background = colours?.[0] ?? ''
    const acts = { open: () => open({ source: { pattern: name }, elapsed: 0n }), stamp: () => stamp(name) }
    const choice = make(
      'button',
      { type: 'button', className: 'entry', onclick: acts[purpose] },
      thumbnail,
      make('span', {}, make('b', {}, name), ' ', make('span', { className: 'quiet' }, description)),
    )
    const [verb, onclick] = purpose === 'open' ? ['Stamp', acts.stamp] : ['Open', acts.open]
    return make('li', {}, choice, make('button', { type: 'button', ariaLabel: `${verb} ${name}`, onclick }, verb))
  }

  async function search(start: number): Promise<void> {
    const turn = ++searches
    results.ariaBusy = 'true'
    try {
      const { entries, total } = await ask('search', query.value, kind.value, start, PAGE_SIZE)
      if (turn !== searches) return
      const colour = getComputedStyle(dialog).getPropertyValue('--life-live')
      if (start === 0) results.replaceChildren()
      results.append(...entries.map((entry) => rowOf(entry, colour)))
      if (start === 0) byId('library-list').scrollTop = 0
      else results.children[start]?.querySelector('button')?.focus()
      byId('more').hidden = results.children.length >= total
      byId('matches').textContent = total
        ? `${grouped(total)} ${total === 1 ? 'pattern' : 'patterns'}`
        : 'No pattern matches.'
    } catch (error) {
      if (error instanceof Error) byId('matches').textContent = wordsFor(error)
    }
    if (turn === searches) results.ariaBusy = null
  }

  function searchAfresh(): void {
    byId('recent').hidden =
      Boolean(query.value || kind.value) || purpose === 'stamp' || byId('boards').children.length === 0
    searching = search(0)
  }

  function listBoards(): void {
    const others = list('device').filter(({ moment }) => !isSameSource(moment.source, session.state.moment.source))
    const rows = others.map(({ moment, title, savedAt }) => {
      const when = new Date(savedAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })
      const text = make('span', {}, make('b', {}, title), ' ', make('span', { className: 'quiet' }, when))
      return make('li', {}, make('button', { type: 'button', className: 'entry', onclick: () => open(moment) }, text))
    })
    byId('boards').replaceChildren(...rows)
  }

  query.addEventListener('input', searchAfresh)
  kind.addEventListener('change', searchAfresh)
  query.addEventListener('keydown', async (event) => {
    if (event.key !== 'Enter') return
    event.preventDefault()
    await searching
    results.querySelectorAll<HTMLElement>('li:first-child button')[event.shiftKey ? 1 : 0]?.click()
  })
  onClick('more', () => search(results.children.length))
  onClick('library-close', () => dialog.close())
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close())

  return (given) => {
    purpose = given
    byId('library-title').textContent = purpose === 'open' ? 'Open a pattern' : 'Stamp a pattern'
    results.replaceChildren()
    listBoards()
    dialog.showModal()
    // On a phone, the keyboard would cover the list.
    if (matchMedia('(pointer: fine)').matches) query.select()
    searchAfresh()
  }
}

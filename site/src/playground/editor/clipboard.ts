/** Copy, cut and paste, as RLE on the system's clipboard. Where a browser keeps that from the page, the page has its own. */

import { inform, notify, report } from '../notice.ts'
import { ask } from '../worker/client.ts'
import type { Editor } from './editor.ts'

/** Call it at once, in the click or the key: Safari allows no later write, but takes a promise. Says whether it could. */
export async function writeClipboard(text: Promise<string>): Promise<boolean> {
  const blob = text.then((given) => new Blob([given], { type: 'text/plain' }))
  blob.catch(() => {})
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])
    return true
  } catch {
    return false
  }
}

export class Clipboard {
  readonly #editor: Editor
  /** What was last copied here. */
  #copied: Promise<string | undefined> = Promise.resolve(undefined)
  /** Whether the system's clipboard lacks it: the write is under way, or was refused. */
  #isOnlyHere = false

  constructor(editor: Editor) {
    this.#editor = editor
    // Whatever is pasted after a visit to another window may have been copied there.
    addEventListener('blur', () => {
      this.#isOnlyHere = false
    })
  }

  async copy(cuts: boolean): Promise<void> {
    const editor = this.#editor
    const { selection: box, session } = editor
    if (!box) return
    if (cuts) session.setPlaying(false)
    const text = session.cells().then((cells) => ask('copy', cells, box))
    const earlier = this.#copied
    this.#copied = text.catch(() => earlier)
    this.#isOnlyHere = true
    const written = writeClipboard(text)
    try {
      const format = (await text).startsWith('[M2]') ? 'a macrocell' : 'RLE'
      if (cuts) await editor.apply({ type: 'erase', box })
      this.#isOnlyHere = !(await written)
      if (this.#isOnlyHere) inform('Copied for this page only: the browser keeps its clipboard closed.')
      else inform(`${cuts ? 'Cut' : 'Copied'} as ${format}. Paste it here or in Golly.`)
    } catch (error) {
      this.#isOnlyHere = false
      report(error)
    }
  }

  /** What to paste, given what the system's clipboard holds, and whether it was copied here. */
  async contents(system: string | undefined): Promise<{ text: string; isOwn: boolean } | undefined> {
    const isOnlyHere = this.#isOnlyHere
    const copied = await this.#copied
    const text = (isOnlyHere ? copied : system) || copied || system
    if (text) return { text, isOwn: text.replaceAll('\r', '') === copied }
    notify('There is nothing to paste. Copy a pattern first, or use "Paste or open a file".')
    return undefined
  }

  /** For a button, which gets no paste event. */
  async read(): Promise<string | undefined> {
    return this.#isOnlyHere ? undefined : navigator.clipboard?.readText().catch(() => undefined)
  }
}

/** Taking the pattern away: files, links, embeds, and the request as code. */

import { grouped } from '../../player/geometry.ts'
import { byId, onClick, saveFile, whileBusy } from '../dom.ts'
import { writeClipboard } from '../editor/clipboard.ts'
import { sceneOf, writeLink } from '../model/link.ts'
import type { Session } from '../model/session.ts'
import type { Moment } from '../model/state.ts'
import { dismiss, report } from '../notice.ts'
import { ask } from '../worker/client.ts'
import type { FileKind } from '../worker/tasks.ts'
import { curl, embed, javascript, markdown, python } from './snippets.ts'

const LANGUAGES: Record<string, typeof curl> = { curl, javascript, python }
const FILE_KINDS: readonly FileKind[] = ['rle', 'mc', 'png', 'gif']
/** Laying out more would stall the page. The copy is always whole. */
const MAX_SHOWN_LENGTH = 1500
/** Many chat and mail programs cut a longer link. */
const SAFE_LINK_LENGTH = 2100
/** Chromium opens no longer address. */
const MAX_LINK_LENGTH = 2 ** 21
const CODE_DELAY_MS = 300

export function setUpSharing(session: Session): void {
  const { player } = session
  const { origin } = location
  const [copied, status] = [byId<HTMLTextAreaElement>('copied'), byId('copied-text')]
  const scene = async () => sceneOf(session, await session.portable())

  async function download(kind: FileKind): Promise<void> {
    dismiss()
    await session.idle()
    const name = `life-${player.generation}.${kind}`
    const window = session.state.hasOwnView ? player.view : undefined
    const file = await ask('download', await session.cells(), kind, window)
    saveFile(file as BlobPart, name)
  }
  for (const kind of FILE_KINDS) {
    onClick(`download-${kind}`, () => whileBusy(`download-${kind}`, () => download(kind)).catch(report))
  }

  function codeFor({ source, elapsed }: Moment): string {
    const language = byId('languages').querySelector<HTMLInputElement>(':checked')?.value ?? 'curl'
    const generations = elapsed > Number.MAX_SAFE_INTEGER ? String(elapsed) : Number(elapsed)
    return LANGUAGES[language](origin, { ...source, generations })
  }

  let showings = 0
  async function showCode(): Promise<void> {
    const turn = ++showings
    // Text that changed with every frame could be neither read nor selected.
    const moment = session.playing ? session.state.moment : await session.portable()
    if (turn !== showings) return
    const code = codeFor(moment)
    const rest = '…\n\nThe rest is left out here, but is copied.'
    byId('code').textContent = code.length > MAX_SHOWN_LENGTH ? code.slice(0, MAX_SHOWN_LENGTH) + rest : code
    byId('code-note').hidden = !session.playing
  }

  async function link(): Promise<string> {
    const url = origin + location.pathname + (await writeLink({ ...(await scene()), play: session.playing }))
    if (url.length <= MAX_LINK_LENGTH) return url
    throw new Error(
      `A link would have ${grouped(url.length)} characters, too many to open. Download the macrocell instead.`,
    )
  }

  /** Browsers keep the clipboard from pages that are not served securely, so the text is always shown as well. */
  async function copy(what: string, writing: Promise<string>): Promise<void> {
    dismiss()
    const written = writeClipboard(writing)
    const text = await writing
    const isCopied = await written
    const length = `It has ${grouped(text.length)} characters`
    const warning = ` ${length}, and chat or mail programs may cut it short. A downloaded file is safer.`
    const isLong = what === 'link' && text.length > SAFE_LINK_LENGTH
    Object.assign(copied, { value: text, hidden: false })
    if (!isCopied) copied.select()
    const outcome = isCopied ? `Copied the ${what}.` : `Here is the ${what}, selected for you to copy.`
    status.textContent = outcome + (isLong ? warning : '')
  }

  const offerText = (id: string, what: string, write: () => Promise<string>): void =>
    onClick(id, () => whileBusy(id, () => copy(what, write())).catch(report))
  offerText('copy-link', 'link', link)
  offerText('copy-markdown', 'Markdown image', async () => markdown(origin, await scene()))
  offerText('copy-embed', 'embed code', async () => embed(origin, await scene()))
  offerText('copy-code', 'request', async () => codeFor(await session.portable()))

  /** Nobody asked for it, so a failure is not reported. Copy reports its own. */
  const refreshCode = (): Promise<void> => showCode().catch(() => byId('code').replaceChildren())
  let shown: { source?: object; elapsed?: bigint } = {}
  let timer: ReturnType<typeof setTimeout> | undefined
  function follow(): void {
    const { source, elapsed } = session.state.moment
    const now = { source, elapsed: session.playing ? undefined : elapsed }
    if (now.source === shown.source && now.elapsed === shown.elapsed) return
    shown = now
    copied.hidden = true
    status.textContent = ''
    clearTimeout(timer)
    timer = setTimeout(refreshCode, CODE_DELAY_MS)
  }
  byId('languages').addEventListener('change', refreshCode)
  session.addEventListener('change', follow)
  follow()
}

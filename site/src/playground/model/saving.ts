/** Keeps the state in the browser and in the address as it changes, and brings it back when the page opens. */

import { contains, grouped } from '../../player/geometry.ts'
import { notify, report } from '../notice.ts'
import { isLink, readLink, sceneOf, shortLink } from './link.ts'
import type { Session } from './session.ts'
import { type Moment, type Snapshot, withStep } from './state.ts'
import { list, newId, type Outcome, read, type Saved, write } from './storage.ts'

const PAUSED_DELAY_MS = 400
const PLAYING_DELAY_MS = 5000
const MAX_ADDRESSES = 16

const WARNINGS: Record<Outcome, string> = {
  saved: '',
  full: 'Not saved: this browser has no room for the pattern. Download it before you leave.',
  forbidden:
    'Not saved: this browser lets the site store nothing. Copy a link or download the pattern before you leave.',
}

const prefersStill = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches

/**
 * The record of the page that was reloaded, for an entry that has lost its id. Chromium drops `history.state` if the
 * address changes while a reload is on its way, and opens the address from before.
 */
function reloadedRecord(): Saved | undefined {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const [latest] = navigation?.type === 'reload' ? list('tab') : []
  return latest?.addresses?.includes(location.search) ? latest : undefined
}

/**
 * Each entry of the tab's history has a record on the tab's shelf, whose id is in `history.state`. Each visit that
 * changes something has another on the device's, under an id of its own, so no tab ever writes over another's.
 */
export class Saver {
  readonly #session: Session
  #entry = ''
  #visit: string | undefined
  #addresses: readonly string[] = []
  /** What the page opened with. It is not the visitor's work, and is stored somewhere already. */
  #opened: Moment['source'] | undefined
  /** Nothing is written until the stored state is back, or the visitor has made another. */
  #phase: 'opening' | 'failed' | 'open' = 'opening'
  #openings = 0
  #timer: ReturnType<typeof setTimeout> | undefined
  #wasPlaying = false
  #outcome: Outcome = 'saved'
  readonly #demo: Moment['source']
  readonly #warn: (warning: string) => void

  /** `warn` is told after each write why the work is not kept, or nothing if it is. */
  constructor(session: Session, warn: (warning: string) => void) {
    this.#warn = warn
    this.#session = session
    this.#demo = session.state.moment.source
    let before = session.state
    session.addEventListener('change', () => {
      if (before.job !== session.state.job || before.goal !== session.state.goal) this.#save()
      before = session.state
      this.#saveSoon()
    })
    session.addEventListener('pattern', () => {
      if (this.#phase === 'failed') this.#phase = 'open'
      this.#save()
    })
    addEventListener('pagehide', () => this.#save())
    document.addEventListener('visibilitychange', () => document.hidden && this.#save())
    addEventListener('beforeunload', (event) => {
      this.#save()
      if (session.isEditing || (this.#outcome !== 'saved' && this.#visit)) event.preventDefault()
    })
    addEventListener('popstate', () => {
      const entry = history.state?.playground
      if (entry ? entry !== this.#entry : location.hash.startsWith('#z=')) this.open()
      // A link to a heading makes an entry too, but names no other pattern.
      else if (!entry) history.replaceState({ playground: this.#entry }, '')
    })
  }

  /** Whether the board still holds what the page was built with. */
  get isOnDemo(): boolean {
    return this.#session.state.moment.source === this.#demo
  }

  /** Shows what this entry of the history held; else what the address describes; else the latest work. */
  async open(): Promise<void> {
    this.#save()
    const [session, turn] = [this.#session, ++this.#openings]
    this.#phase = 'opening'
    this.#visit = undefined
    const entry = history.state?.playground
    const own = entry ? read('tab', entry) : turn === 1 ? reloadedRecord() : undefined
    this.#entry = entry && own && own !== 'unreadable' ? entry : newId()
    this.#addresses = [location.search]
    history.replaceState({ playground: this.#entry }, '')
    const latest = (): Saved | undefined => list('tab')[0] ?? list('device')[0]
    const found = own && own !== 'unreadable' ? own : isLink(location) ? undefined : latest()
    const saved = found?.isDemo && this.isOnDemo ? undefined : found
    // A job goes on while the visitor looks at other patterns in this tab.
    const { job, options } = found ?? list('tab')[0] ?? { ...session.state, job: undefined }
    session.setOptions(options)
    if (job && !session.state.job) session.update({ job })
    let hasFailed = false
    try {
      if (saved) await this.#restore(saved)
      else if (isLink(location)) await this.#openLink()
      if (own === 'unreadable') notify('The board that this browser kept could not be read.')
    } catch (error) {
      hasFailed = true
      report(error)
    }
    if (turn !== this.#openings) return
    this.#phase = hasFailed ? 'failed' : 'open'
    this.#opened = session.state.moment.source
    if (saved?.goal !== undefined && !hasFailed) session.jump(saved.goal).catch(report)
    this.#save()
    this.#saveSoon()
  }

  async #restore(saved: Snapshot): Promise<void> {
    const session = this.#session
    const { player } = session
    try {
      await session.restore(saved.moment, saved)
    } catch (error) {
      session.update({ past: withStep(saved.past, { ...saved.moment, reframes: true }) })
      const retry = { label: 'Try again', act: () => session.undo() }
      notify('Your last board could not be shown. It is still kept, one Undo away.', retry)
      throw new DOMException(String(error), 'AbortError')
    }
    player.camera = saved.camera
    session.update({ hasOwnView: saved.hasOwnView })
    if (saved.isPlaying && !prefersStill()) session.setPlaying(true)
    if (saved.hasOwnView) return
    // Setting the camera stopped it from following. It takes that up again when the pattern moves out of view.
    const watching = new AbortController()
    const follow = (): void => {
      const hasMoved = session.playing || session.state.moment.elapsed > saved.moment.elapsed
      if (session.state.hasOwnView || player.following) watching.abort()
      else if (hasMoved && player.bounds && !contains(player.view, player.bounds)) session.fit()
    }
    player.addEventListener('life-frame', follow, watching)
  }

  async #openLink(): Promise<void> {
    const session = this.#session
    const { cells, start, view, waits } = await readLink(location)
    const momentAt = async (elapsed: bigint) => ({ source: await cells, elapsed })
    const show = (elapsed: bigint) => session.restore(momentAt(elapsed), { past: [], future: [] })
    await show(start).catch(async (error) => {
      // A run that was stopped, or is too long, still leaves its pattern to look at.
      if (start > 0n && !session.isBusy) await show(0n)
      throw error
    })
    if (view) session.player.view = view
    session.update({ hasOwnView: view !== undefined })
    session.setPlaying(!waits && session.player.population > 0n && !prefersStill())
  }

  #saveSoon(): void {
    const { playing } = this.#session
    if (this.#timer && playing === this.#wasPlaying) return
    clearTimeout(this.#timer)
    this.#wasPlaying = playing
    this.#timer = setTimeout(() => this.#saveInFull(), playing ? PLAYING_DELAY_MS : PAUSED_DELAY_MS)
  }

  /** With the parts that take time: a checkpoint after a long run, and the address. */
  async #saveInFull(): Promise<void> {
    const session = this.#session
    this.#timer = undefined
    this.#save()
    if (this.#phase !== 'open' || session.isBusy) return
    const { moment } = session.state
    const { signal, playing } = session
    try {
      const isShort = playing || (await session.isShortRun())
      if (!isShort && moment.checkpoint?.elapsed !== moment.elapsed) await session.cells()
      if (signal.aborted || this.#phase !== 'open') return
      const scene = sceneOf(session, playing ? { ...moment, elapsed: 0n } : moment)
      const isDemo = this.isOnDemo && (playing || moment.elapsed === 0n)
      this.#setAddress(isShort && !isDemo ? shortLink({ ...scene, play: session.playing }) : '')
    } catch {
      // The record is right without a checkpoint, only slower to open.
    }
  }

  #setAddress(query: string): void {
    const address = location.pathname + query
    const isSet = history.state?.playground === this.#entry && address === location.pathname + location.search
    if (isSet && !location.hash.startsWith('#z=')) return
    this.#addresses = [...this.#addresses, query].slice(-MAX_ADDRESSES)
    history.replaceState({ playground: this.#entry }, '', address)
  }

  #save(): void {
    if (this.#phase !== 'open') return
    const session = this.#session
    const { player, state, playing } = session
    const { source } = state.moment
    if (source !== this.#opened || state.job) this.#visit ??= newId()
    const title = `${grouped(player.population)} cells at generation ${grouped(player.generation)}, ${player.world?.rule}`
    const isDemo = this.isOnDemo && !state.hasOwnView && (playing || state.moment.elapsed === 0n) && !state.goal
    const saved = { ...state, camera: player.camera, isPlaying: playing, savedAt: Date.now(), title, isDemo }
    const outcomes = [
      write('tab', this.#entry, { ...saved, addresses: this.#addresses }),
      this.#visit ? write('device', this.#visit, saved) : 'saved',
    ]
    this.#outcome = outcomes.find((outcome): outcome is Outcome => outcome !== 'saved') ?? 'saved'
    this.#warn(this.#visit ? WARNINGS[this.#outcome] : '')
  }
}

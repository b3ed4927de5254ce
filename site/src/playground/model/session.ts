/** The one owner of the playground's state. Panels read `state`, call these methods, and listen for its events. */

import type { Source } from '../../player/api.ts'
import { intersect } from '../../player/geometry.ts'
import type { LifePlayer } from '../../player/life-player.ts'
import { dismiss, notify, report } from '../notice.ts'
import { ask } from '../worker/client.ts'
import type { Edit } from '../worker/edits.ts'
import { Queue, type TaskKind } from './queue.ts'
import { RunCosts } from './run-costs.ts'
import { Screen } from './screen.ts'
import { DEFAULT_OPTIONS, type Moment, type Options, type State, withStep } from './state.ts'

/** Fires `change` after any change of `state`, `playing` or `isBusy`, and first `pattern` if the source is another. */
export class Session extends EventTarget {
  readonly player: LifePlayer
  readonly #screen: Screen
  readonly #queue = new Queue(() => this.#carryOn())
  #state: State
  #lifetime = new AbortController()
  /** Whether play is to go on once the queue is empty and no gesture holds it. */
  #owesPlay = false
  #isHeld = false
  #runs = new RunCosts()

  constructor(player: LifePlayer) {
    super()
    this.player = player
    this.#screen = new Screen(player, report)
    const moment = { source: player.source, elapsed: player.elapsed }
    this.#state = { moment, past: [], future: [], options: DEFAULT_OPTIONS, hasOwnView: false }
    player.addEventListener('life-frame', () => {
      const { elapsed } = this.#screen
      if (elapsed !== undefined) this.update({ moment: { ...this.#state.moment, elapsed } })
    })
    player.addEventListener('life-view', () => this.update({ hasOwnView: true }))
    player.addEventListener('life-state', () => this.update({}))
  }

  get state(): State {
    return this.#state
  }

  /** The generation of the source. */
  get first(): bigint {
    return this.player.generation - this.#state.moment.elapsed
  }

  get playing(): boolean {
    return this.player.playing || this.#owesPlay
  }

  /** Whether a change has yet to be shown. */
  get isBusy(): boolean {
    return !this.#queue.isIdle
  }

  get isEditing(): boolean {
    return this.#queue.has('edit')
  }

  /** Aborts when the source changes, and with it any question that was asked about the old one. */
  get signal(): AbortSignal {
    return this.#lifetime.signal
  }

  update(changes: Partial<State>): void {
    const { source } = this.#state.moment
    this.#state = { ...this.#state, ...changes }
    if (source !== this.#state.moment.source) {
      this.#runs = new RunCosts()
      this.#lifetime.abort()
      this.#lifetime = new AbortController()
      this.dispatchEvent(new Event('pattern'))
    }
    this.dispatchEvent(new Event('change'))
  }

  setOptions(changes: Partial<Options>): void {
    const options = { ...this.#state.options, ...changes }
    if (changes.engine) this.player.setAttribute('engine', changes.engine)
    this.player.setAttribute('colour', options.colour)
    this.update({ options })
  }

  setPlaying(isPlaying: boolean): void {
    this.#owesPlay = isPlaying
    if (!isPlaying) this.player.pause()
    this.#carryOn()
  }

  /** Play waits while a gesture lasts. */
  hold(isHeld: boolean): void {
    this.#isHeld = isHeld
    if (isHeld) this.#suspend()
    this.#carryOn()
  }

  fit(): void {
    this.player.fit()
    this.update({ hasOwnView: false })
  }

  /** Gives up whatever the player is working towards. */
  stop(): void {
    this.#queue.abort('jump')
    this.setPlaying(false)
    this.player.cancel()
  }

  step(frames: 1 | -1): Promise<void> {
    this.setPlaying(false)
    const { elapsed } = this.#state.moment
    // The player cannot go back past a checkpoint that it was started from.
    if (frames < 0 && elapsed > 0n && this.player.elapsed === 0n) return this.jump(this.player.generation - 1n)
    dismiss()
    return this.#queue.add('edit', () => this.player.step(frames))
  }

  /** `checkpoint` is a file of that generation, if one is at hand. */
  async jump(generation: bigint | 'start', checkpoint?: string): Promise<void> {
    this.setPlaying(false)
    await this.#change('jump', async (signal) => {
      const goal = generation === 'start' ? this.first : generation
      const elapsed = goal - this.first
      if (elapsed < 0n) {
        const first = this.first.toLocaleString('en')
        throw new Error(`This pattern starts at generation ${first}, and Life cannot be run backwards.`)
      }
      const moment = {
        ...this.#state.moment,
        elapsed,
        ...(checkpoint && { checkpoint: { elapsed, pattern: checkpoint } }),
      }
      this.update({ goal })
      try {
        await this.#screen.travel(moment, signal)
        this.update({ moment })
      } finally {
        this.update({ goal: undefined })
      }
    })
  }

  /** Another pattern, as one step to undo. */
  open(moment: Moment): Promise<void> {
    return this.#change('open', async (signal) => {
      const before = await this.#checkpointed()
      await this.#screen.show(moment, false, signal)
      this.update({ moment, past: withStep(this.#state.past, { ...before, reframes: true }), future: [] })
      this.update({ hasOwnView: false })
    })
  }

  /** Starts afresh from a stored state or a link. The board is empty until it has come, and stays so if it fails. */
  restore(coming: Moment | Promise<Moment>, { past, future }: Pick<State, 'past' | 'future'>): Promise<void> {
    this.setPlaying(false)
    return this.#change('open', async (signal) => {
      this.update({ moment: this.#screen.blank(), past, future, hasOwnView: false })
      const moment = await coming
      signal.throwIfAborted()
      await this.#screen.show(moment, false, signal)
      this.update({ moment })
    })
  }

  /** Changes the generation that is shown, and keeps its number. Says whether anything changed. */
  edit(edit: Edit): Promise<boolean> {
    return this.#change('edit', async (signal) => {
      const { player } = this
      // Otherwise each edit would wait for two answers from the server.
      if (this.#state.options.engine === 'auto') player.setAttribute('engine', 'browser')
      const [before, cells] = await this.#capture()
      const { pattern, loss } = (await ask('edit', cells, edit)) ?? {}
      if (pattern === undefined) return false
      const changesGrid = edit.type === 'world' && !edit.fields.ruleFile && !/^[^:]+$/.test(edit.fields.rule ?? '')
      const reframes = edit.type === 'restart' || changesGrid
      const moment = { source: { pattern }, elapsed: 0n }
      await this.#screen.show(moment, !reframes, signal)
      const hasOwnView = this.#state.hasOwnView && !reframes
      this.update({ moment, past: withStep(this.#state.past, { ...before, reframes }), future: [], hasOwnView })
      if (loss) notify(loss, { label: 'Undo that', act: () => this.undo() })
      return true
    })
  }

  undo(): Promise<void> {
    return this.#walk('past', 'future')
  }

  redo(): Promise<void> {
    return this.#walk('future', 'past')
  }

  /** The state once the changes so far have been made, for `revert`. */
  mark(): Promise<State> {
    return this.#queue.add('edit', () => this.#state)
  }

  /** Takes back all that came after a mark, and leaves no trace in the history. */
  revert({ moment, past, future }: State): Promise<void> {
    return this.#change('edit', async (signal) => {
      if (moment.source === this.#state.moment.source) return
      const checkpoint = this.#state.past.findLast(({ source }) => source === moment.source)?.checkpoint
      await this.#screen.show({ ...moment, checkpoint }, true, signal)
      this.update({ moment: { ...moment, checkpoint }, past, future })
    })
  }

  /** Resolves once the changes so far have been made. */
  idle(): Promise<void> {
    return this.#queue.idle()
  }

  /** The generation that is shown, as a source of its own, once the changes so far have been made. */
  async cells(): Promise<Source> {
    await this.#queue.idle()
    return (await this.#capture())[1]
  }

  /** The generation that is shown, in a form that one request can reach: from the source if that is a short run. */
  async portable(): Promise<Moment> {
    await this.#queue.idle()
    const { source, elapsed } = this.#state.moment
    return (await this.isShortRun()) ? { source, elapsed } : { source: await this.cells(), elapsed: 0n }
  }

  /** Whether the moment that is shown can be run again from its source at little cost. */
  isShortRun(): Promise<boolean> {
    return this.#runs.isShort(this.#state.moment, this.player)
  }

  /** The moment, with its cells as the checkpoint. The state keeps that too. */
  async #capture(): Promise<[Moment, Source]> {
    const { moment } = this.#state
    const { source, elapsed } = moment
    if (elapsed === 0n) return [moment, source]
    const checkpoint =
      moment.checkpoint?.elapsed === elapsed ? moment.checkpoint : { elapsed, pattern: await this.player.getState() }
    if (source === this.#state.moment.source) this.update({ moment: { ...this.#state.moment, checkpoint } })
    return [{ ...moment, checkpoint }, { pattern: checkpoint.pattern }]
  }

  /** The moment, with a checkpoint if it needs one. It is right without, only slower to go back to. */
  async #checkpointed(): Promise<Moment> {
    try {
      return (await this.isShortRun()) ? this.#state.moment : (await this.#capture())[0]
    } catch {
      return this.#state.moment
    }
  }

  #walk(from: 'past' | 'future', to: 'past' | 'future'): Promise<void> {
    this.setPlaying(false)
    return this.#change('edit', async (signal) => {
      const step = this.#state[from].at(-1)
      if (!step) return
      const { reframes, ...moment } = step
      const left = { ...(await this.#checkpointed()), reframes }
      await this.#screen.show(moment, !reframes, signal)
      this.update({ moment, [from]: this.#state[from].slice(0, -1), [to]: withStep(this.#state[to], left) })
      const { bounds, view } = this.player
      if (reframes || (bounds && !intersect(bounds, view))) this.fit()
    })
  }

  #change<T>(kind: TaskKind, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    dismiss()
    this.#suspend()
    return this.#queue.add(kind, (signal) => {
      // A frame that is still on its way would change the board under the task.
      this.player.cancel()
      return task(signal)
    })
  }

  #suspend(): void {
    this.#owesPlay = this.playing
    this.player.pause()
  }

  #carryOn(): void {
    if (this.#owesPlay && this.#queue.isIdle && !this.#isHeld) {
      this.#owesPlay = false
      this.player.play()
    }
    this.update({})
  }
}

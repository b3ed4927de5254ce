/** A jump gives way to any later change, and the opening of a pattern to a later opening. An edit is never dropped. */
export type TaskKind = 'jump' | 'open' | 'edit'

/** Runs changes one at a time, in the order that the visitor made them, however slow each is. */
export class Queue {
  readonly #tasks = new Map<AbortController, TaskKind>()
  readonly #changed: () => void
  #last: Promise<unknown> = Promise.resolve()

  constructor(changed: () => void) {
    this.#changed = changed
  }

  get isIdle(): boolean {
    return this.#tasks.size === 0
  }

  has(kind: TaskKind): boolean {
    return [...this.#tasks.values()].includes(kind)
  }

  async idle(): Promise<void> {
    while (!this.isIdle) await this.#last
  }

  abort(kind: TaskKind): void {
    for (const [controller, its] of this.#tasks) if (its === kind) controller.abort()
  }

  add<T>(kind: TaskKind, task: (signal: AbortSignal) => Promise<T> | T): Promise<T> {
    this.abort('jump')
    if (kind === 'open') this.abort('open')
    const controller = new AbortController()
    this.#tasks.set(controller, kind)
    const result = this.#last
      .then(() => {
        controller.signal.throwIfAborted()
        return task(controller.signal)
      })
      .finally(() => {
        this.#tasks.delete(controller)
        this.#changed()
      })
    this.#last = result.catch(() => {})
    this.#changed()
    return result
  }
}

import { kernelModule } from '#kernels'
import {
  type Budget,
  type LifeLikeRule,
  MAX_ENGINE_BYTES,
  MemoryExceededError,
  MIB,
  type RuleClass,
} from '../life/index.ts'
import { LEAF_WORDS, type Node } from '../life/tree/nodes.ts'
import type { Kernels } from './kernels.ts'

const KIND_OF: Record<RuleClass, number> = { conway: 0, totalistic: 1, table: 2 }

/**
 * The most work in one call, about 2 ms. V8 starts WebAssembly in a quick, slow compiler and swaps
 * in the optimised code between calls, never during one.
 */
const SLICE = 2_000_000

/** An instance of the kernels, with its memory. It holds one run at a time. */
export class Workspace {
  /** The most memory that a run may take here. */
  readonly maxBytes: number
  #instance: Kernels | undefined
  #holder: object | undefined
  /** The rule that the instance is set to. Setting it costs as much as a whole run on a small grid. */
  #rule: LifeLikeRule | undefined
  #bytes: Uint8Array = new Uint8Array(0)
  #words: Uint32Array = new Uint32Array(0)

  constructor(maxBytes: number = MAX_ENGINE_BYTES) {
    this.maxBytes = maxBytes
  }

  /** How much memory it has taken so far. That never shrinks. */
  get bytes(): number {
    return this.#instance?.memory.buffer.byteLength ?? 0
  }

  /** Takes the kernels from their earlier holder, and sets them to a rule if one is given. */
  lendTo(holder: object, rule: LifeLikeRule | undefined): Kernels {
    this.#holder = holder
    this.#instance ??= new WebAssembly.Instance(kernelModule()).exports as unknown as Kernels
    if (rule && this.#rule !== rule) {
      this.byteView.set(rule.table, this.#instance.RULE_TABLE.value)
      this.#instance.setRule(KIND_OF[rule.class])
      this.#rule = rule
    }
    return this.#instance
  }

  /** The memory. A view is emptied when the memory grows, so fetch it again after a call that can allocate. */
  get byteView(): Uint8Array {
    if (this.#bytes.length === 0 && this.#instance) this.#bytes = new Uint8Array(this.#instance.memory.buffer)
    return this.#bytes
  }

  get wordView(): Uint32Array {
    if (this.#words.length === 0 && this.#instance) this.#words = new Uint32Array(this.#instance.memory.buffer)
    return this.#words
  }

  isHeldBy(holder: object): boolean {
    return this.#holder === holder
  }

  /** The next holder gets a new instance. */
  discard(): void {
    this.#instance = this.#holder = this.#rule = undefined
    this.#bytes = new Uint8Array(0)
    this.#words = new Uint32Array(0)
  }
}

/** All requests and jobs use this one, since two would not fit in a Worker's memory. */
export const SHARED_WORKSPACE: Workspace = new Workspace()

export function outOfMemory(): MemoryExceededError {
  return new MemoryExceededError(`The pattern needs more than the engine's ${MAX_ENGINE_BYTES / MIB} MiB of memory.`)
}

/** One run's hold on the kernels. Making another in the same workspace ends it. */
export class Machine<Exports extends Kernels> {
  readonly #workspace: Workspace
  readonly #kernels: Exports
  #inbox: number | undefined

  constructor(rule: LifeLikeRule | undefined, workspace: Workspace) {
    this.#workspace = workspace
    this.#kernels = workspace.lendTo(this, rule) as Exports
  }

  /** The memory. A view is emptied when the memory grows, so fetch it again after a call that can allocate. */
  get words(): Uint32Array {
    return this.#workspace.wordView
  }

  get bytes(): Uint8Array {
    return this.#workspace.byteView
  }

  /** Puts a pattern's leaf where the kernels that add one will look for it. */
  post(source: Uint32Array, leaf: Node): void {
    const { words } = this
    this.#inbox ??= this.#kernels.INBOX.value >> 2
    for (let i = 0; i < LEAF_WORDS; i++) words[this.#inbox + i] = source[leaf + i]
  }

  /** Calls the kernels with a slice of the budget as their fuel, and records what they used. */
  call<T>(budget: Budget, use: (kernels: Exports) => T): T {
    if (!this.#workspace.isHeldBy(this)) throw new Error('This run ended when another pattern was loaded')
    const fuel = Math.ceil(Math.min(SLICE, budget.remaining))
    this.#kernels.setFuel(fuel)
    try {
      return use(this.#kernels)
    } catch (error) {
      // A trap may have left anything in the memory, so the next run gets a new instance.
      if (error instanceof WebAssembly.RuntimeError) this.#workspace.discard()
      throw error
    } finally {
      budget.record(fuel - this.#kernels.fuelLeft())
    }
  }
}

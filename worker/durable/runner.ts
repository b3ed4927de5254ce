/** Drives one job, a slice for each alarm. What a slice computes is the `Task`'s. */

import { MIB } from '../life/index.ts'
import { discountWork, Lease, MAX_BYTES_IN_FLIGHT } from '../memory/in-flight.ts'
import { Keeper, type Store } from './keeper.ts'
import { failed, type SlicedLifecycle } from './lifecycle.ts'
import { inTurn } from './turns.ts'

/** Fewer than the six times that Cloudflare retries an alarm, so that one is left to end the job. */
const MAX_ATTEMPTS = 5

/** The gap before each slice. A request takes several turns of the event loop, and should not wait a slice for each. */
const PAUSE_MS = 25

/** Room for what a slice produces: as much as a costly request holds for its answer. */
export const OUTPUT_BYTES = 8 * MIB

const POSTPONEMENT_MS = 1000
export const MAX_POSTPONEMENTS = 600

/** One kind of job. `Data` is what it stores beside the job's record. Every member is synchronous. */
export interface Task<Job extends SlicedLifecycle, Data> extends Store<Job, Data> {
  /** The bytes that the next slice will read into memory. */
  inputBytes(): number
  /** Saves nothing. It throws only for a fault that a retry may mend, such as a failed read. */
  slice(job: Job): { readonly job: Job; readonly data?: Data }
}

export class Runner<Job extends SlicedLifecycle, Data> extends Keeper<Job, Data> {
  readonly #storage: DurableObjectStorage
  readonly #task: Task<Job, Data>

  constructor(storage: DurableObjectStorage, task: Task<Job, Data>) {
    super(storage, task)
    this.#storage = storage
    this.#task = task
  }

  protected advance(): Promise<void> {
    return inTurn(() => this.#takeTurn(), wait)
  }

  async #takeTurn(): Promise<void> {
    const waking = this.#task.job()
    if (waking?.status !== 'running') return
    if (waking.attempts >= MAX_ATTEMPTS) {
      const detail =
        `The runtime cut the job short ${waking.attempts} times in a row, for its CPU, memory or storage. ` +
        'Start a smaller job, or have the operator lower JOB_SLICE_BUDGET.'
      await this.commit(failed(waking, { code: 'internal-error', detail }))
      return
    }
    // A slice that the runtime kills can write nothing, so it is counted beforehand.
    this.#task.save({ ...waking, attempts: waking.attempts + 1 })
    // The clock catches up only at I/O. A pause begun before this write would count from before the previous slice.
    await this.#storage.sync()
    await wait(PAUSE_MS)

    // It may have been cancelled meanwhile. From here to the save nothing is awaited, so nothing comes between.
    const job = this.#task.job()
    if (job?.status !== 'running') return
    const lease = new Lease()
    const hasRoom = lease.tryHold(Math.min(this.#task.inputBytes() + OUTPUT_BYTES, MAX_BYTES_IN_FLIGHT))
    try {
      // Not awaited within the `try`: the memory is free as soon as the synchronous save is over.
      return hasRoom ? this.#runSlice(job) : this.#postpone({ ...job, attempts: waking.attempts })
    } finally {
      lease.end()
    }
  }

  async #runSlice(before: Job): Promise<void> {
    const { job, data } = this.#task.slice({ ...before, attempts: 0, postponements: 0 })
    discountWork(job.spent - before.spent)
    await this.commit(job, data)
  }

  async #postpone(job: Job): Promise<void> {
    const postponements = (job.postponements ?? 0) + 1
    if (postponements <= MAX_POSTPONEMENTS) {
      await this.commit({ ...job, postponements }, undefined, POSTPONEMENT_MS)
      return
    }
    const detail = `Other requests left the job no memory for ${(MAX_POSTPONEMENTS * POSTPONEMENT_MS) / 60_000} minutes.`
    await this.commit(failed(job, { code: 'internal-error', detail, remedy: 'run-in-parts' }))
  }
}

/**
 * A slice of work that stores nothing, in turn with the jobs' slices and in the same account of memory.
 * Undefined if other requests left it no room, and then it has waited as a job would.
 */
export async function unsavedSlice<Result extends { readonly work: number }>(
  slice: () => Result,
): Promise<Result | undefined> {
  let result: Result | undefined
  await inTurn(async () => {
    await wait(PAUSE_MS)
    const lease = new Lease()
    try {
      if (lease.tryHold(OUTPUT_BYTES)) result = slice()
      discountWork(result?.work ?? 0)
    } finally {
      lease.end()
    }
  }, wait)
  if (!result) await wait(POSTPONEMENT_MS)
  return result
}

const wait = (ms: number): Promise<void> => scheduler.wait(ms)

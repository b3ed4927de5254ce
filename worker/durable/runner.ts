/** Drives one job from its start to its deletion, a slice for each alarm. What a slice computes is the `Task`'s. */

import { MIB } from '../life/index.ts'
import { discountWork, Lease, MAX_BYTES_IN_FLIGHT } from '../memory/in-flight.ts'
import { failed, JOB_KEPT_SECONDS, type Lifecycle } from './lifecycle.ts'
import { logJobFault } from './log.ts'
import { inTurn } from './turns.ts'

/** Fewer than the six times that Cloudflare retries an alarm, so that one is left to end the job. */
const MAX_ATTEMPTS = 5

/** The gap before each slice. A request takes several turns of the event loop, and should not wait a slice for each. */
const PAUSE_MS = 25

/** Room for what a slice produces: as much as a costly request holds for its answer. */
export const OUTPUT_BYTES = 8 * MIB

const POSTPONEMENT_MS = 1000
export const MAX_POSTPONEMENTS = 600

/** An alarm this late has been given up on. Cloudflare's six retries take about two minutes. */
const OVERDUE_MS = 300_000

/** One kind of job. `Data` is what it stores beside the job's record. Every member is synchronous. */
export interface Task<Job extends Lifecycle, Data> {
  job(): Job | undefined
  /** All or nothing. Data that is left out stays as it is. */
  save(job: Job, data?: Data): void
  /** The bytes that the next slice will read into memory. */
  inputBytes(): number
  /** Saves nothing. It throws only for a fault that a retry may mend, such as a failed read. */
  slice(job: Job): { readonly job: Job; readonly data?: Data }
}

export class Runner<Job extends Lifecycle, Data> {
  readonly #storage: DurableObjectStorage
  readonly #task: Task<Job, Data>
  /** When the alarm that is now running began. Storage shows no alarm during that time. */
  #wokeAt: number | undefined

  constructor(storage: DurableObjectStorage, task: Task<Job, Data>) {
    this.#storage = storage
    this.#task = task
  }

  /** A second call changes nothing, so a caller whose first answer was lost may repeat it. */
  async start(job: Job, data: Data): Promise<Job> {
    return this.#task.job() ?? this.#commit(job, data)
  }

  /** Undefined if there is no job, or if it has expired and its alarm is late. */
  current(): Job | undefined {
    const job = this.#task.job()
    return job?.expiresAt !== undefined && job.expiresAt <= Date.now() ? undefined : job
  }

  async cancel(): Promise<void> {
    const job = this.#task.job()
    if (job?.status === 'running') await this.#commit({ ...job, status: 'cancelled' })
  }

  /** Sets the alarm again if the runtime has given up on it. False if that was needed and storage refused. */
  async rearm(): Promise<boolean> {
    const alarm = (await this.#storage.getAlarm()) ?? this.#wokeAt
    const job = this.#task.job()
    if (!job || (alarm !== undefined && alarm > Date.now() - OVERDUE_MS)) return true
    try {
      await this.#storage.setAlarm(Math.max(Date.now(), job.expiresAt ?? 0))
      return true
    } catch (error) {
      logJobFault(error)
      return false
    }
  }

  /** Alarms fire at least once, so this goes by what is stored and never by why it was woken. */
  async alarm(): Promise<void> {
    const job = this.#task.job()
    if (!job) return
    this.#wokeAt = Date.now()
    try {
      if (job.status === 'running') await inTurn(() => this.#advance(), wait)
      else if (job.expiresAt !== undefined && job.expiresAt > Date.now()) await this.#storage.setAlarm(job.expiresAt)
      else await this.#storage.deleteAll()
    } finally {
      this.#wokeAt = undefined
    }
  }

  async #advance(): Promise<void> {
    const waking = this.#task.job()
    if (waking?.status !== 'running') return
    if (waking.attempts >= MAX_ATTEMPTS) {
      const detail =
        `The runtime cut the job short ${waking.attempts} times in a row, for its CPU, memory or storage. ` +
        'Start a smaller job, or have the operator lower JOB_SLICE_BUDGET.'
      await this.#commit(failed(waking, { code: 'internal-error', detail }))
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
    await this.#commit(job, data)
  }

  async #postpone(job: Job): Promise<void> {
    const postponements = (job.postponements ?? 0) + 1
    if (postponements <= MAX_POSTPONEMENTS) {
      await this.#commit({ ...job, postponements }, undefined, POSTPONEMENT_MS)
      return
    }
    const detail = `Other requests left the job no memory for ${(MAX_POSTPONEMENTS * POSTPONEMENT_MS) / 60_000} minutes.`
    await this.#commit(failed(job, { code: 'internal-error', detail, remedy: 'run-in-parts' }))
  }

  /** Saves, and sets the alarm for the next slice or for deletion. With no await between, the two are one write. */
  async #commit(job: Job, data?: Data, delayMs = 1): Promise<Job> {
    const isRunning = job.status === 'running'
    const wakeAt = Date.now() + (isRunning ? delayMs : JOB_KEPT_SECONDS * 1000)
    const saved = isRunning ? job : { ...job, expiresAt: wakeAt }
    this.#task.save(saved, data)
    await this.#storage.setAlarm(wakeAt)
    return saved
  }
}

const wait = (ms: number): Promise<void> => scheduler.wait(ms)

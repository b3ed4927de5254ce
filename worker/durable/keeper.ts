/** Keeps a job of any kind from its start to its deletion. What a running one does at each alarm is the subclass's. */

import { JOB_KEPT_SECONDS, type Lifecycle } from './lifecycle.ts'
import { logJobFault } from './log.ts'

/** An alarm this late has been given up on. Cloudflare's six retries take about two minutes. */
const OVERDUE_MS = 300_000

/** `Data` is what is stored beside the job's record. */
export interface Store<Job extends Lifecycle, Data> {
  job(): Job | undefined
  /** All or nothing. Data that is left out stays as it is. */
  save(job: Job, data?: Data): void
}

export abstract class Keeper<Job extends Lifecycle, Data> {
  readonly #storage: DurableObjectStorage
  readonly #store: Store<Job, Data>
  /** When the alarm that is now running began. Storage shows no alarm during that time. */
  #wokeAt: number | undefined

  constructor(storage: DurableObjectStorage, store: Store<Job, Data>) {
    this.#storage = storage
    this.#store = store
  }

  /** A second call changes nothing, so a caller whose first answer was lost may repeat it. */
  async start(job: Job, data?: Data): Promise<Job> {
    return this.#store.job() ?? this.commit(job, data)
  }

  /** Undefined if there is no job, or if it has expired and its alarm is late. */
  current(): Job | undefined {
    const job = this.#store.job()
    return job?.expiresAt !== undefined && job.expiresAt <= Date.now() ? undefined : job
  }

  async cancel(): Promise<void> {
    const job = this.#store.job()
    if (job?.status === 'running') await this.commit({ ...job, status: 'cancelled' })
  }

  /** Sets the alarm again if the runtime has given up on it. False if that was needed and storage refused. */
  async rearm(): Promise<boolean> {
    const alarm = (await this.#storage.getAlarm()) ?? this.#wokeAt
    const job = this.#store.job()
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
    const job = this.#store.job()
    if (!job) return
    this.#wokeAt = Date.now()
    try {
      if (job.status === 'running') await this.advance()
      else if (job.expiresAt !== undefined && job.expiresAt > Date.now()) await this.#storage.setAlarm(job.expiresAt)
      else await this.#storage.deleteAll()
    } finally {
      this.#wokeAt = undefined
    }
  }

  /** The alarm of a running job. It commits, or else throws so that the alarm is retried. */
  protected abstract advance(): Promise<void>

  /** Saves, and sets the alarm to advance or for deletion. With no await between, the two are one write. */
  protected async commit(job: Job, data?: Data, delayMs = 1): Promise<Job> {
    const isRunning = job.status === 'running'
    const wakeAt = Date.now() + (isRunning ? delayMs : JOB_KEPT_SECONDS * 1000)
    const saved = isRunning ? job : { ...job, expiresAt: wakeAt }
    this.#store.save(saved, data)
    await this.#storage.setAlarm(wakeAt)
    return saved
  }
}

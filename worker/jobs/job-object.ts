import { DurableObject } from 'cloudflare:workers'
import { Runner } from '../durable/runner.ts'
import { type HolderState, holderState, Slots } from '../durable/slots.ts'
import { isolateId, Lease } from '../memory/in-flight.ts'
import type { Checkpoint } from './checkpoint.ts'
import type { Job, JobHandle, JobNamespace, Order, Report, Reservation } from './job.ts'
import { FIRST_PACE } from './pace.ts'
import { JobStore } from './store.ts'
import { evolveTask } from './task.ts'

/**
 * One job. It lives in storage alone, so the object may be evicted, moved or killed at any moment.
 * One object of this class holds no job, and keeps the slots of all the others.
 */
export class JobObject extends DurableObject<{ readonly JOBS: JobNamespace }> implements JobHandle {
  readonly #store = new JobStore(this.ctx.storage)
  readonly #runner = new Runner(this.ctx.storage, evolveTask(this.#store))
  readonly #slots = new Slots(this.ctx.storage, (id) => this.#stateOf(id))

  start({ checkpoint, population, generations, allowance, presentation }: Order): Promise<Job> {
    const { generation } = checkpoint.header
    const job: Job = {
      status: generations === 0n ? 'done' : 'running',
      start: generation,
      target: generation + generations,
      generation,
      population,
      allowance,
      spent: 0,
      pace: FIRST_PACE,
      attempts: 0,
    }
    return this.#runner.start(job, { presentation, state: checkpoint })
  }

  async report(): Promise<Report | undefined> {
    const isArmed = await this.#runner.rearm()
    const [job, presentation] = [this.#runner.current(), this.#store.presentation()]
    if (!job || !presentation) return undefined
    const isStuck = job.status === 'running' && !isArmed
    return { job, presentation, stateBytes: this.#store.bytesOf('state'), isStuck }
  }

  async cancel(): Promise<Report | undefined> {
    await this.#runner.cancel()
    return this.report()
  }

  async checkpoint(): Promise<Checkpoint | undefined> {
    return this.#store.checkpoint('state')
  }

  async checkpointIfRoom(reserved: Reservation): Promise<Checkpoint | 'no-room' | undefined> {
    const lease = new Lease()
    const counted = reserved.isolate === isolateId() ? reserved.bytes : 0
    try {
      return lease.tryHold(this.#store.bytesOf('state') - counted) ? this.checkpoint() : 'no-room'
    } finally {
      lease.end()
    }
  }

  claimSlot(id: string, count: number): Promise<boolean> {
    return this.#slots.claim(id, count)
  }

  override alarm(): Promise<void> {
    return this.#store.job() ? this.#runner.alarm() : this.#slots.alarm()
  }

  async #stateOf(id: string): Promise<HolderState> {
    const report = await this.env.JOBS.getByName(id).report()
    return holderState(report?.job)
  }
}

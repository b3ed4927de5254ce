/** Jobs as a front end uses them. Every function may throw TryLaterError. */

import { callJob, callObject, claimSlot } from '../durable/calls.ts'
import type { Universe } from '../life/index.ts'
import { isolateId, Lease } from '../memory/in-flight.ts'
import { TryLaterError } from '../memory/try-later.ts'
import { checkpointOf, openCheckpoint, tableOf } from './checkpoint.ts'
import type { Job, JobNamespace, Order, Report } from './job.ts'

const STUCK_RETRY_SECONDS = 60
const NO_ROOM_RETRY_SECONDS = 1

export async function startJob(
  jobs: JobNamespace,
  universe: Universe,
  terms: Omit<Order, 'checkpoint' | 'population'>,
  maxRunningJobs: number,
): Promise<{ id: string; job: Job }> {
  const id = crypto.randomUUID()
  const lease = new Lease()
  try {
    const checkpoint = { ...checkpointOf(universe), table: tableOf(universe.rule) }
    lease.hold(checkpoint.tree.buffer.byteLength + (checkpoint.table?.tree.length ?? 0))
    const order = { ...terms, checkpoint, population: universe.pattern.population }
    if (order.generations > 0n) await claimSlot(jobs, id, maxRunningJobs, 'jobs')
    return { id, job: await callObject(jobs, id, (object) => object.start(order)) }
  } finally {
    lease.end()
  }
}

/** Undefined, here and below, means that there is no such job. */
export const findJob = async (jobs: JobNamespace, id: string): Promise<Report | undefined> =>
  callJob(jobs, id, (object) => object.report())

/** As `findJob`, but a job that cannot go on is never passed off as running. */
export async function jobProgress(jobs: JobNamespace, id: string): Promise<Report | undefined> {
  const report = await findJob(jobs, id)
  if (!report?.isStuck) return report
  const cause =
    `The job is held up at generation ${report.job.generation}, because the server's storage takes no writes. ` +
    'It goes on when they work again.'
  throw new TryLaterError('busy', cause, STUCK_RETRY_SECONDS)
}

export const cancelJob = async (jobs: JobNamespace, id: string): Promise<Report | undefined> =>
  callJob(jobs, id, (object) => object.cancel())

/** Passes the job's latest state to `use`. Its `bytes` count as in flight until that returns. */
export async function withJobState<Result>(
  jobs: JobNamespace,
  id: string,
  bytes: number,
  use: (state: Universe) => Result,
): Promise<Result | undefined> {
  const lease = new Lease()
  try {
    lease.hold(bytes)
    const checkpoint = await callObject(jobs, id, (object) => object.checkpointIfRoom({ isolate: isolateId(), bytes }))
    if (checkpoint !== 'no-room') return checkpoint && use(openCheckpoint(checkpoint))
    throw new TryLaterError('busy', "Other requests leave no memory for the job's cells.", NO_ROOM_RETRY_SECONDS)
  } finally {
    lease.end()
  }
}

/** Evolving a pattern, as a task for the runner. */

import { failed } from '../durable/lifecycle.ts'
import { logJobFault } from '../durable/log.ts'
import type { Task } from '../durable/runner.ts'
import { checkpointOf, openCheckpoint } from './checkpoint.ts'
import type { Job } from './job.ts'
import { runSlice } from './slice.ts'
import type { JobData, JobStore } from './store.ts'

function slice(store: JobStore, before: Job): { job: Job; data?: JobData } {
  // If storage fails, the alarm is retried. A fault in the slice would only come again.
  const [from, saved] = [store.checkpoint('state'), store.checkpoint('landmark')]
  try {
    if (!from) throw new Error('The job has no checkpoint')
    const first = openCheckpoint(from)
    const { job, state, landmark } = runSlice(before, first, saved && openCheckpoint(saved, first.rule))
    return { job, data: { state: state && checkpointOf(state), landmark: landmark && checkpointOf(landmark) } }
  } catch (error) {
    logJobFault(error)
    const detail = "The fault is the server's, not the job's. Its log has the cause."
    return { job: failed(before, { code: 'internal-error', detail }) }
  }
}

export const evolveTask = (store: JobStore): Task<Job, JobData> => ({
  job: () => store.job(),
  save: (job, data) => store.save(job, data),
  inputBytes: () => store.bytesOf('state') + store.bytesOf('landmark'),
  slice: (job) => slice(store, job),
})

/** A run that outlasts one request, with its progress shown and a way out. */

import type { JobAnswer } from '../../../worker/api-types.ts'
import { ApiError, call, jsonOf, send, sleep } from '../player/api.ts'
import { grouped } from '../player/geometry.ts'
import { byId } from './dom.ts'
import { dismiss } from './notice.ts'
import type { Session } from './session.ts'

const POLL_MS = 500

let latest: AbortSignal | undefined

/** The job is cancelled if the viewer says so, moves on to another pattern, or leaves: nobody would see its result. */
export async function runJob(session: Session, target: bigint): Promise<void> {
  const { player } = session
  const signal = session.intend()
  const first = player.generation - player.elapsed
  latest = signal

  function show(generation: bigint): void {
    byId<HTMLProgressElement>('job-progress').value = Number(generation - first) / Number(target - first)
    byId('job-text').textContent = `Generation ${grouped(generation)} of ${grouped(target)}`
  }

  dismiss()
  show(first)
  byId('job').hidden = false
  byId('job-cancel').focus()
  byId('job-cancel').addEventListener('click', () => session.intend(), { signal })
  addEventListener('pagehide', () => session.intend(), { signal })
  try {
    // Not to be aborted, since only its answer has the id that cancels it.
    const body = jsonOf({ ...player.source, until: target, format: 'macrocell' })
    let job: JobAnswer = await (await send('', 'jobs', { method: 'POST', body })).json()
    const path = `jobs/${job.id}`
    const cancel = (): void => {
      if (job.status === 'running') send('', path, { method: 'DELETE', keepalive: true }).catch(() => {})
    }
    if (signal.aborted) cancel()
    signal.addEventListener('abort', cancel)
    while (job.status === 'running') {
      await sleep(POLL_MS)
      job = await call<JobAnswer>('', path, {}, signal)
      show(BigInt(job.generation ?? first))
    }
    if (job.status !== 'done') {
      throw new ApiError(job.error?.detail ?? `The job ended as ${job.status}.`, job.error?.code ?? job.status)
    }
    const { pattern } = await call<{ pattern: string }>('', `${path}/result`, {}, signal)
    if (await session.load({ pattern })) session.reveal()
  } finally {
    if (latest === signal) byId('job').hidden = true
  }
}

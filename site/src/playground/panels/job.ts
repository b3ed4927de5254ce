/** A run on the server. It goes on whatever happens to the page or the board, until it ends or is cancelled. */

import type { JobAnswer } from '../../../../worker/api-types.ts'
import { ApiError, call, jsonOf, send, sleep } from '../../player/api.ts'
import { grouped } from '../../player/geometry.ts'
import { byId, onClick } from '../dom.ts'
import type { Session } from '../model/session.ts'
import { isSameSource, type Job } from '../model/state.ts'
import { dismiss, notify, report } from '../notice.ts'

const POLL_MS = 500
const RETRY_MS = 1500
const TIMEOUT_MS = 30_000

const CAUSES: Record<string, string> = {
  'budget-exceeded': 'that is as much work as this server gives one job',
  'memory-exceeded': 'the pattern outgrew the memory',
}

let followed: Job | undefined
let cancelled: Job | undefined

function show(text: string, share?: number): void {
  byId('job-text').textContent = text
  if (share !== undefined) byId<HTMLProgressElement>('job-progress').value = share
}

/** Asks until the server answers, through any outage. Undefined once the job is no longer the session's. */
async function persist<Answer>(session: Session, job: Job, ask: () => Promise<Answer>): Promise<Answer | undefined> {
  while (session.state.job === job) {
    try {
      return await ask()
    } catch (error) {
      if (error instanceof ApiError && error.status && error.status < 500 && error.status !== 429) throw error
      const fate = cancelled === job ? 'is cancelled as soon as it can be' : 'goes on there'
      show(`The server cannot be reached. The job ${fate}. Trying again…`)
      await sleep(RETRY_MS)
    }
  }
  return undefined
}

/** It comes onto the board by itself only if that still holds the job's pattern. */
async function deliver(session: Session, job: Job, pattern: string): Promise<void> {
  const { source, first, target } = job
  const finish = (): void => session.update({ job: undefined })
  await session.idle()
  if (isSameSource(source, session.state.moment.source)) {
    try {
      await session.jump(target, pattern)
      return finish()
    } catch (error) {
      report(error)
    }
  }
  const elapsed = target - first
  show(`The job has reached generation ${grouped(target)}.`, 1)
  byId('job').dataset.done = ''
  byId('job-show').onclick = () =>
    session
      .open({ source, elapsed, checkpoint: { elapsed, pattern } })
      .then(() => {
        session.setPlaying(false)
        finish()
      })
      .catch(report)
  byId('job-discard').onclick = finish
}

async function watch(session: Session, job: Job): Promise<void> {
  const path = `jobs/${job.id}`
  const poll = async (): Promise<JobAnswer> => {
    const method = cancelled === job ? 'DELETE' : 'GET'
    return (await send('', path, { method, signal: AbortSignal.timeout(TIMEOUT_MS) })).json()
  }
  let answer = await persist(session, job, poll)
  while (answer?.status === 'running') {
    const [start, reached] = [BigInt(answer.start), BigInt(answer.generation)]
    const share = Number(reached - start) / Number(job.target - start || 1n)
    show(`On the server: generation ${grouped(reached)} of ${grouped(job.target)}`, share)
    await sleep(POLL_MS)
    answer = await persist(session, job, poll)
  }
  if (!answer) return
  if (cancelled === job) return session.update({ job: undefined })
  if (answer.status === 'cancelled') throw new Error('The job was cancelled elsewhere.')
  // A job that failed has still come some way.
  const result = await persist(session, job, () => call<{ pattern: string }>('', `${path}/result`, { partial: true }))
  if (!result) return
  await deliver(session, { ...job, target: BigInt(answer.generation) }, result.pattern)
  if (answer.status === 'done') return
  const cause = CAUSES[answer.error?.code ?? ''] ?? 'the server had a fault'
  notify(`The job stopped at generation ${grouped(answer.generation)} of ${grouped(job.target)}: ${cause}.`)
}

/** Takes up the session's job, if it has one that is not being followed. */
async function followJob(session: Session): Promise<void> {
  const { job } = session.state
  if (!job || job === followed) return
  followed = job
  delete byId('job').dataset.done
  show('Asking the server about the job…', 0)
  try {
    if (!job.id) throw new Error('The page closed before the server had taken the job. Start it again.')
    await watch(session, job)
  } catch (error) {
    session.update({ job: undefined })
    if (!(error instanceof ApiError && error.code === 'not-found')) return report(error)
    notify('The server no longer has that job. Start it again.')
  }
}

/** From the generation that is shown, if that lies on the way. */
export async function startJob(session: Session, target: bigint): Promise<void> {
  if (session.state.job) throw new Error('A job is running already. Wait for it, or cancel it first.')
  session.stop()
  dismiss()
  const pending = { source: session.state.moment.source, first: session.first, target }
  followed = pending
  delete byId('job').dataset.done
  show('Sending the pattern to the server…', 0)
  session.update({ job: pending })
  try {
    const from = target >= session.player.generation ? await session.cells() : pending.source
    const body = jsonOf({ ...from, until: target, format: 'macrocell' })
    const { id }: JobAnswer = await (await send('', 'jobs', { method: 'POST', body })).json()
    const job = { ...pending, id }
    if (cancelled === pending) cancelled = job
    session.update({ job })
  } catch (error) {
    session.update({ job: undefined })
    throw error
  }
}

export function setUpJob(session: Session): void {
  onClick('job-cancel', () => {
    cancelled = session.state.job
    show('Cancelling…')
  })
  session.addEventListener('change', () => {
    byId('job').hidden = !session.state.job
    followJob(session)
  })
}

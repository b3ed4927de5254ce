/** Going to any generation: by the player's engine, or as a job on the server. */

import { ApiError, call } from '../../player/api.ts'
import { grouped, parseInteger } from '../../player/geometry.ts'
import { byId, onClick, onSubmit, whileBusy } from '../dom.ts'
import type { Session } from '../model/session.ts'
import { notify, type Offer, report } from '../notice.ts'
import { reveal } from './board.ts'
import { startJob } from './job.ts'

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹'
const MAX_GENERATIONS = 2n ** 256n

const parseGeneration = (text: string): bigint | undefined =>
  parseInteger(
    text.replace(/[⁰¹²³⁴-⁹]+/, (power) => `^${[...power].map((digit) => SUPERSCRIPTS.indexOf(digit)).join('')}`),
  )

export function setUpJump(session: Session): void {
  const { player } = session
  const field = byId<HTMLInputElement>('target')
  let jobsAreOpen: Promise<boolean> | undefined

  function askForJobs(): Promise<boolean> {
    jobsAreOpen ??= call<{ jobs: boolean }>('', 'limits', {}).then(
      ({ jobs }) => jobs,
      () => {
        jobsAreOpen = undefined
        return false
      },
    )
    return jobsAreOpen
  }

  async function jump(target: bigint): Promise<void> {
    try {
      reveal(player)
      await session.jump(target)
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'budget-exceeded')) throw error
      const here = (): Promise<void> => {
        session.setOptions({ engine: 'browser' })
        return jump(target)
      }
      const offers: Offer[] = [{ label: 'Run it in this browser', act: here }]
      if (await askForJobs()) offers.push({ label: 'Run it as a job', act: () => startJob(session, target) })
      notify(`Generation ${grouped(target)} is further than the server goes in one request.`, ...offers)
    }
  }

  function start(): void {
    const target = parseGeneration(field.value)
    if (target === undefined || target < 0n) {
      notify(`"${field.value}" is not a generation. Write a whole number, such as 1000, 1e18 or 2^64.`)
    } else if (target - session.first > MAX_GENERATIONS)
      notify('That is too far: a jump can be 2^256 generations at most.')
    else whileBusy('go', () => jump(target)).catch(report)
  }

  /** The player says how a slow run is going. This adds the ways out of it. */
  function show(): void {
    const { goal, job } = session.state
    const isSlow = session.isBusy && player.waiting !== null
    byId('slow').hidden = !isSlow
    if (!isSlow || goal === undefined || job) byId('as-job').hidden = true
    else {
      askForJobs().then((areOpen) => {
        byId('as-job').hidden = !areOpen || session.state.goal === undefined
      })
    }
  }

  onSubmit('jump', start)
  for (const button of document.querySelectorAll<HTMLButtonElement>('#jump [data-target]')) {
    button.addEventListener('click', () => {
      field.value = button.dataset.target ?? ''
      start()
    })
  }
  onClick('stop', () => session.stop())
  onClick('as-job', () => session.state.goal !== undefined && startJob(session, session.state.goal).catch(report))
  session.addEventListener('change', show)
}

/** Runs that outlast a request: in the browser, and as jobs. */

import { expect, it } from 'vitest'
import { samplePath } from '../../support/samples.ts'
import { eventually } from '../player-support.ts'
import { ORIGIN } from '../support.ts'
import { OFFLINE, usePlayground } from './support.ts'

const playground = usePlayground()
const ACORN = { pattern: 'acorn' }
const ENDLESS = '?pattern=r-pentomino&rule=B34/S234'
const expected = new RegExp(`status of (422|404)|${OFFLINE.source}`)

/** The next jump is refused as a small budget would refuse it, without the seconds that spending one takes. */
function refuseJump(page, times = 1) {
  const detail = 'The work budget ran out. Or ask for a partial answer (partial=true) and go on from there.'
  const json = { code: 'budget-exceeded', detail }
  return page.route(/\/v1\/evolve\?.*generations=[1-9]/, (route) => route.fulfill({ status: 422, json }), { times })
}

/** Gives its id. */
async function startJob({ page, jump, button }, target) {
  await page.getByLabel('Engine').selectOption('The server')
  await refuseJump(page)
  await jump(target)
  const [started] = await Promise.all([page.waitForResponse('**/v1/jobs'), button('Run it as a job').click()])
  return (await started.json()).id
}

const statusOf = async (id) => (await (await fetch(`${ORIGIN}/v1/jobs/${id}`)).json()).status

it('steps back and goes back to the start after a job, and after a reload too', async () => {
  const controls = await playground('?pattern=acorn', { expected })
  const { page, press, shows, reload, button } = controls
  await startJob(controls, '3000')
  await shows(ACORN, 3000)
  await page.locator('#job').waitFor({ state: 'hidden' })
  await press('Step back')
  await shows(ACORN, 2999)
  await press('Step')
  await shows(ACORN, 3000)
  await reload()
  await shows(ACORN, 3000)
  await press('Back to the start')
  await shows(ACORN, 0)
  expect(await button('Step back').getAttribute('aria-disabled')).toBe('true')
})

it('keeps a job through a reload, a cut connection and a click on the board, until it is cancelled', async () => {
  const controls = await playground(ENDLESS, { expected })
  const { page, player, press, reload } = controls
  const text = () => page.locator('#job-text').textContent()
  const id = await startJob(controls, '1e9')
  await eventually(text).toContain('of 1,000,000,000')
  await reload()
  await eventually(text).toContain('of 1,000,000,000')
  await page.context().setOffline(true)
  await eventually(text).toContain('The job goes on')
  await page.context().setOffline(false)
  await player.click(-2, -2)
  await eventually(() => player.get('population')).toBe(6n)
  await eventually(text).toContain('of 1,000,000,000')
  expect(await statusOf(id)).toBe('running')
  await press('Cancel the job')
  await page.locator('#job').waitFor({ state: 'hidden' })
  expect(await statusOf(id)).toBe('cancelled')
})

it("offers a job's result when the board has changed, and says when a job is gone", async () => {
  const controls = await playground('?pattern=acorn', { expected })
  const { page, player, press, shows, notice, idle } = controls
  const gate = Promise.withResolvers()
  await page.route('**/result*', (route) => gate.promise.then(() => route.continue()))
  await startJob(controls, '500')
  await player.click(0, -2)
  await idle()
  gate.resolve()
  await press('Show the result')
  await shows(ACORN, 500)
  await press('Undo')
  expect(await player.get('population')).toBe(8n)

  await page.route('**/v1/jobs/*', (route) =>
    route.fulfill({ status: 404, json: { code: 'not-found', detail: 'No.' } }),
  )
  await startJob(controls, '600')
  await eventually(notice).toBe('The server no longer has that job. Start it again.')
})

it('shows how far a failed job came, and says why it stopped', async () => {
  const controls = await playground('?pattern=acorn', { expected })
  const { page, shows, notice } = controls
  // The job is really sent to 300, and its end is then reported as a failure on the way to 900.
  await page.route('**/v1/jobs', (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), until: 300 } }),
  )
  await page.route('**/v1/jobs/*', async (route) => {
    const json = await (await route.fetch()).json()
    const error = { code: 'budget-exceeded', detail: 'Get its result with partial=true.' }
    await route.fulfill({ json: json.status === 'done' ? { ...json, status: 'failed', error } : json })
  })
  await startJob(controls, '900')
  await shows(ACORN, 300)
  await eventually(notice).toMatch(/^The job stopped at generation 300 of 900: that is as much work/)
})

it('offers only the browser where jobs are closed, in words without API fields', async () => {
  const { page, jump, notice, press, shows } = await playground('?pattern=acorn', { expected })
  await page.getByLabel('Engine').selectOption('The server')
  await refuseJump(page)
  await page.route('**/v1/limits*', (route) => route.fulfill({ json: { jobs: false } }))
  await jump('2000')
  await eventually(notice).toBe('Generation 2,000 is further than the server goes in one request.')
  expect(await page.locator('#notice-offers button').allTextContents()).toEqual(['Run it in this browser'])
  await press('Run it in this browser')
  await shows(ACORN, 2000)

  await page.getByLabel('Engine').selectOption('The server')
  const json = { code: 'too-large', detail: 'That is too large. Or set format=none for the figures alone.' }
  await page.route('**/v1/evolve*', (route) => route.fulfill({ status: 422, json }))
  await jump('4000')
  await eventually(notice).toBe('That is too large.')
})

it('takes up a jump in the browser after a reload, and hands it to the server or stops it', async () => {
  const { page, player, jump, button, press } = await playground(ENDLESS, { expected })
  await refuseJump(page, 2)
  await jump('1e9')
  await button('Stop').waitFor()
  await page.reload()
  await press('Run it on the server')
  await eventually(() => page.locator('#job-text').textContent()).toContain('of 1,000,000,000')
  await press('Cancel the job')
  await page.locator('#job').waitFor({ state: 'hidden' })
  await jump('1e9')
  await press('Stop')
  expect(await player.get('generation')).toBe(0n)

  await refuseJump(page)
  await page.goto(`/playground/${ENDLESS}&start=1e9`)
  await button('Stop').click()
  await eventually(() => player.get('population')).toBe(5n)
})

it('goes on from a far generation, and never runs it again for a link, a picture, Undo or a reload', async () => {
  const { page, player, jump, press, copy, download, reload, idle } = await playground()
  const figures = (shown) => Promise.all(['generation', 'population', 'bounds'].map(shown.get))
  await page.getByLabel('Engine').selectOption('This browser')
  await page.locator('#file').setInputFiles(samplePath('HashLife/unlimited-novelty.mc'))
  await eventually(() => page.locator('#pattern-name').textContent()).toBe('Your own')
  page.setDefaultTimeout(0)
  for (const target of [450_000n, 700_000n]) {
    await jump(String(target))
    await page.waitForFunction(
      (target) => document.querySelector('life-player').generation === BigInt(target),
      String(target),
    )
    await idle()
  }
  const far = await figures(player)

  // The server has the budget to read those cells, but not to make them.
  await page.getByLabel('Engine').selectOption('The server')
  const link = await copy('Copy a link')
  expect(await page.locator('#copied-text').textContent()).toMatch(/It has [\d,]{7,} characters.*may cut it short/)
  expect(await download('PNG')).toMatch(/^.PNG/)
  await press('Clear')
  await press('Undo')
  expect(await figures(player)).toEqual(far)
  await reload()
  expect(await figures(player)).toEqual(far)
  const friend = await playground(new URL(link).hash)
  expect(await figures(friend.player)).toEqual(far)
}, 600_000)

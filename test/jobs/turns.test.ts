import { setImmediate as tick } from 'node:timers/promises'
import { expect, it, vi } from 'vitest'
import { inTurn, MAX_POLLS_PER_TURN } from '../../worker/durable/turns.ts'

const wait = () => tick()

it('gives turns in the order of asking, one at a time', async () => {
  const events = []
  const job = async (name) => {
    for (let slice = 0; slice < 2; slice++) {
      await inTurn(async () => {
        events.push(name)
        await tick()
        events.push(name)
      }, wait)
    }
  }
  await Promise.all([...'abc'].map(job))
  expect(events.join('')).toBe('aabbccaabbcc')
})

it('passes the turn on at once when the work throws', async () => {
  const counted = vi.fn(wait)
  const failing = inTurn(() => Promise.reject(new Error('Storage failed')), wait)
  await Promise.all([expect(failing).rejects.toThrow('Storage failed'), inTurn(async () => {}, counted)])
  expect(counted).toHaveBeenCalledOnce()
})

it('takes the turn from a holder that the runtime has dropped', async () => {
  const counted = vi.fn(wait)
  inTurn(() => new Promise(() => {}), wait)
  await inTurn(async () => {}, counted)
  expect(counted).toHaveBeenCalledTimes(MAX_POLLS_PER_TURN)
})

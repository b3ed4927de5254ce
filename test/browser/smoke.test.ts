/** The main pages in the browsers other than Chromium. Each test runs in each of them. */

import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { OTHER_BROWSERS } from './other-browsers.ts'
import { POLICIES, useBlog } from './player-embed.ts'
import { cellsAt, eventually } from './player-support.ts'
import { ORIGIN } from './support.ts'

const publish = useBlog()

describe.each(Object.keys(OTHER_BROWSERS))('in %s', (name) => {
  let browser
  beforeAll(async () => {
    browser = await OTHER_BROWSERS[name]()
  })
  afterAll(() => browser?.close())

  const moment = () =>
    browser.evaluate(() => {
      const { generation, cells = [], runningEngine } = document.querySelector('life-player')
      return { generation: Number(generation), cells: cells.map(({ x, y }) => `${x},${y}`), runningEngine }
    })

  async function expectPlayTo(generation, input, runningEngine) {
    await eventually(async () => (await moment()).generation).toBeGreaterThanOrEqual(generation)
    const now = await moment()
    expect(now).toMatchObject({ cells: cellsAt(input, now.generation), runningEngine })
  }

  /** Pauses, and gives a cell's middle in the viewport and the colour that is painted there. */
  const look = (x, y) =>
    browser.evaluate(
      (x, y) =>
        new Promise((resolve) => {
          const player = document.querySelector('life-player')
          player.pause()
          player.scrollIntoView({ block: 'center', behavior: 'instant' })
          const { overlay } = player
          player.overlay = (context, { rect }) => {
            player.overlay = overlay
            const [cell, { left, top }] = [rect(x, y), context.canvas.getBoundingClientRect()]
            const middle = [cell.x + cell.size / 2, cell.y + cell.size / 2]
            const colour = context.getImageData(...middle, 1, 1).data.join()
            resolve({ at: [left + middle[0], top + middle[1]], colour })
          }
        }),
      x,
      y,
    )

  async function expectClickToDraw(x, y) {
    const before = await look(x, y)
    await browser.click(...before.at)
    await eventually(async () => (await moment()).cells).toContain(`${x},${y}`)
    expect((await look(x, y)).colour).not.toBe(before.colour)
  }

  it('the front page plays, and can be drawn on', async () => {
    await browser.goto(`${ORIGIN}/`)
    await expectPlayTo(125, { pattern: 'gosper-glider-gun' }, 'api')
    await expectClickToDraw(2, 20)
  })

  it('the playground plays, is drawn on, keeps the drawing, turns it and undoes that', async () => {
    const press = (command) =>
      browser.evaluate((name) => document.querySelector(`[data-command="${name}"]`).click(), command)
    const isIdle = () =>
      browser.evaluate(() => document.querySelector('#playground:not([inert])')?.dataset.busy === 'false')
    await browser.goto(`${ORIGIN}/playground/?pattern=blinker`)
    await eventually(isIdle).toBe(true)
    await eventually(async () => (await moment()).generation).toBeGreaterThan(1)
    await expectClickToDraw(4, 3)
    await eventually(isIdle).toBe(true)
    const { generation, cells } = await moment()
    await browser.goto(`${ORIGIN}/gallery/`)
    await browser.goto(`${ORIGIN}/playground/`)
    await eventually(moment).toMatchObject({ generation, cells })
    await press('select-all')
    await press('rotate-right')
    await eventually(async () => (await moment()).cells).not.toEqual(cells)
    expect((await moment()).cells).toHaveLength(4)
    await press('undo')
    await eventually(moment).toEqual({ generation, cells, runningEngine: 'browser' })
  })

  it.each(['api', 'browser'])('an embed plays on engine %s, and can be drawn on', async (engine) => {
    const html = `<life-player engine="${engine}" pattern="pulsar" speed="30" autoplay editable></life-player>`
    await browser.goto(publish(html, { policy: POLICIES.engine }))
    await expectPlayTo(10, { pattern: 'pulsar' }, engine)
    await expectClickToDraw(-3, -3)
  })
})

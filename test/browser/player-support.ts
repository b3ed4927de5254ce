/** Reading and driving a `<life-player>` from a test. */

import { expect } from 'vitest'
import { readUniverse, toFrames, toPoints } from '../../worker/library.ts'

/** Only a guard against hangs. */
const PATIENCE = { timeout: 60_000, interval: 25 }

export const eventually = (read) => expect.poll(read, PATIENCE)

export const textOf = (cells) => cells.map(({ x, y, state }) => (state ? `${x},${y},${state}` : `${x},${y}`))

/** What the library says the cells are, as `x,y` or `x,y,state` in the player's order. */
export function cellsAt(input, start) {
  const [{ universe }] = toFrames(readUniverse(input), { start, count: 1 })
  return toPoints(universe).map(String)
}

export function playerIn(page, selector = 'life-player') {
  const element = page.locator(selector).first()
  const canvas = element.locator('canvas')
  const get = (name) => element.evaluate((player, name) => player[name], name)

  /** The middle of a cell, in the page's pixels. */
  async function pixelOf(x, y) {
    await canvas.scrollIntoViewIfNeeded()
    const inside = await element.evaluate(
      (player, [x, y]) =>
        new Promise((resolve) => {
          const { overlay } = player
          player.overlay = (_, { rect }) => {
            player.overlay = overlay
            resolve(rect(x, y))
          }
        }),
      [x, y],
    )
    const box = await canvas.boundingBox()
    return [box.x + inside.x + inside.size / 2, box.y + inside.y + inside.size / 2]
  }

  return {
    element,
    canvas,
    get,
    pixelOf,
    cells: async () => textOf(await get('cells')),
    click: async (x, y) => page.mouse.click(...(await pixelOf(x, y))),
    /** The generation and its cells, read in one turn so that play cannot come between them. */
    async moment() {
      const [generation, cells] = await element.evaluate((player) => [player.generation, player.cells])
      return { generation, cells: textOf(cells) }
    },
    async drag(from, to) {
      await page.mouse.move(...(await pixelOf(...from)))
      await page.mouse.down()
      await page.mouse.move(...(await pixelOf(...to)))
      await page.mouse.up()
    },
  }
}

/** Lets the screen refresh so many times, in which anything that plays would move on. */
export const refreshes = (page, count) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame)
  }, count)

/** Holds back the next answer from a route. `asked` resolves once it is held, and `release` hands it over. */
export async function holdAnswer(page, route) {
  const [asked, gate, handed] = [0, 1, 2].map(() => Promise.withResolvers())
  const hold = async (call) => {
    const response = await call.fetch()
    asked.resolve()
    await gate.promise
    await call.fulfill({ response })
    handed.resolve()
  }
  await page.route(`**/v1/${route}*`, hold, { times: 1 })
  async function release() {
    gate.resolve()
    await handed.promise
    await refreshes(page, 20)
  }
  return { asked: asked.promise, release }
}

export async function expectPlayTo(player, generation, input) {
  await eventually(() => player.get('generation')).toBeGreaterThanOrEqual(generation)
  const now = await player.moment()
  expect(now.cells).toEqual(cellsAt(input, now.generation))
}

/** The red, green and blue in the middle of each cell, in the next picture. */
export const coloursAt = (player, cells) =>
  player.element.evaluate(
    (element, cells) =>
      new Promise((resolve) => {
        const { overlay } = element
        element.overlay = (context, view) => {
          const { rect } = view
          overlay?.(context, view)
          element.overlay = overlay
          const read = ({ x, y, size }) => context.getImageData(x + size / 2, y + size / 2, 1, 1).data.slice(0, 3)
          resolve(cells.map((cell) => read(rect(...cell)).join()))
        }
      }),
    cells,
  )

/** The addresses that a page asks of the API, or under it, from now on. */
export function callsOf(page) {
  const calls = []
  page.on('request', (request) => request.url().includes('/v1/') && calls.push(request.url()))
  return calls
}

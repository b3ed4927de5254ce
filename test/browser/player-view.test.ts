/** What the player shows: the camera, the colours, and cells as scripts and fingers meet them. */

import { expect, it } from 'vitest'
import { useEmbed } from './player-embed.ts'
import { cellsAt, coloursAt, eventually, playerIn, refreshes } from './player-support.ts'
import { useBrowser } from './support.ts'

const open = useBrowser()
const embedPage = useEmbed(open)
const GUN = { pattern: 'gosper-glider-gun' }

async function embed(attributes, options) {
  const embedded = await embedPage(`<life-player engine="api" ${attributes}></life-player>`, options)
  await embedded.player.get('ready')
  return embedded
}

const countInView = (player) =>
  player.element.evaluate(({ cells, view }) => {
    return cells.filter(({ x, y }) => x >= view.x && y >= view.y && x < view.x + view.width && y < view.y + view.height)
      .length
  })

async function playToEnd(player, generation) {
  await player.element.evaluate((element) => element.play())
  await eventually(() => player.get('generation')).toBe(generation)
}

it("steps round the zoo's looping blinker, both ways", async () => {
  const page = await open('/tutorial/zoo/', { reducedMotion: 'reduce' })
  const player = playerIn(page, 'life-player[pattern=blinker]')
  const seen = []
  for (const name of ['Step', 'Step', 'Step', 'Step back', 'Step back']) {
    await player.element.getByRole('button', { name, exact: true }).click()
    seen.push(await player.get('generation'))
  }
  expect(seen).toEqual([1n, 0n, 1n, 0n, 1n])
})

it('lets a finger scroll the page over a figure, and draw by a tap or sideways', async () => {
  const page = await open('/', {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    reducedMotion: 'reduce',
  })
  const player = playerIn(page)
  const screen = await page.context().newCDPSession(page)
  async function swipe(right, down, moves) {
    const [x, y] = await player.pixelOf(2, 24)
    for (let i = 0; i <= moves; i++) {
      const touchPoints = [{ x: x + right * i, y: y + down * i }]
      await screen.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints })
      await refreshes(page, 1)
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
  }
  const before = await player.moment()
  await swipe(0, 0, 0)
  await eventually(() => player.cells()).toContain('2,24')
  await swipe(5, 0, 10)
  await eventually(() => player.cells()).not.toContain('2,24')
  await player.element.evaluate((element) => element.reset())
  await swipe(1, -4, 20)
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
  expect(await player.moment()).toEqual(before)
})

it('keeps a stepped spaceship in view, until the viewer takes the camera', async () => {
  const { player } = await embed('pattern="lightweight-spaceship" step="8" zoomable')
  async function step() {
    const generation = await player.get('generation')
    await player.element.evaluate((element) => element.step())
    await eventually(() => player.get('generation')).toBe(generation + 8n)
  }
  for (let i = 0; i < 12; i++) {
    await step()
    expect(await countInView(player)).toBe(9)
  }
  await player.element.evaluate((element) => element.zoom(1.1))
  const camera = await player.get('camera')
  for (let i = 0; i < 10; i++) await step()
  expect(await player.get('camera')).toEqual(camera)
  expect(await player.get('following')).toBe(false)
})

it('follows a glider that was just drawn', async () => {
  const { player } = await embed('editable speed="60" step="4" count="60"')
  for (const cell of cellsAt({ pattern: 'glider' }, 0)) await player.click(...cell.split(',').map(Number))
  await playToEnd(player, 236n)
  expect(await countInView(player)).toBe(5)
})

// All but the gliders: the R-pentomino sends off 6, and the acorn 13. The gun stays as it was framed.
it.each([
  ['r-pentomino', 8, 1104n, 116 - 30, 350n],
  ['acorn', 40, 5240n, 633 - 65, 700n],
  ['gosper-glider-gun', 15, 900n, 36, 60n],
])('keeps %s in view, and lets its gliders go', async (pattern, step, last, least, widest) => {
  const { player } = await embed(`pattern="${pattern}" speed="60" step="${step}" count="${Number(last) / step + 1}"`)
  await playToEnd(player, last)
  expect(await countInView(player)).toBeGreaterThanOrEqual(least)
  expect((await player.get('view')).width).toBeLessThan(widest)
})

it('reads cells rightly after a far seek, or says that it cannot', async () => {
  const { player } = await embed('pattern="gosper-glider-gun"')
  await player.element.evaluate((element) => element.seek(30_000))
  expect(await player.cells()).toEqual(cellsAt(GUN, 30_000))
  const box = { x: 0, y: 4, width: 3, height: 1 }
  const read = (element, box) => {
    const attempt = (act) => {
      try {
        return act()
      } catch (error) {
        return error.code
      }
    }
    return [
      element.isAlive(0, 4),
      element.isAlive(-9, 0),
      attempt(() => element.toBoard(box)),
      attempt(() => element.cells.length),
    ]
  }
  expect(await player.element.evaluate(read, box)).toEqual([true, false, [[1, 1, 0]], 5036])
  await player.element.evaluate((element) => element.seek(3e7))
  expect(await player.element.evaluate(read, box)).toEqual([undefined, false, 'cells-unknown', 'cells-unknown'])
})

it('redraws when a colour changes while it is paused', async () => {
  const { page, player } = await embed('board="[[1]]"')
  const [x, y] = await player.pixelOf(0, 0)
  await refreshes(page, 5)
  await player.element.evaluate((element) => element.style.setProperty('--life-live', 'rgb(255, 0, 0)'))
  const read = (canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect()
    return canvas
      .getContext('2d')
      .getImageData(x - left, y - top, 1, 1)
      .data.join()
  }
  await eventually(() => player.canvas.evaluate(read, [x, y])).toBe('255,0,0,255')
})

it.each([
  ['age', 22, ['0,0,255', '255,0,0', '0,0,0']],
  ['change', 22, ['0,0,255', '255,0,0', '0,0,64']],
  ['change', 4, ['0,0,255', '255,0,0', '0,0,64']],
])('colours by %s at %i pixels to a cell', async (colour, zoom, expected) => {
  const { player } = await embed(`board="[[1,1,1]]" colour="${colour}"`)
  await player.element.evaluate((element, zoom) => {
    element.style.cssText = '--life-live: blue; --life-accent: red; --life-dead: black'
    element.camera = { x: 0, y: 0, zoom }
    element.step()
  }, zoom)
  await eventually(() => player.get('generation')).toBe(1n)
  expect(
    await coloursAt(player, [
      [1, 0],
      [1, 1],
      [0, 0],
    ]),
  ).toEqual(expected)
})

it('hands a gesture to a page that takes it, in cells', async () => {
  const { player } = await embed('board="[[1]]" editable zoomable')
  await player.element.evaluate((element) => {
    element.log = []
    for (const phase of ['press', 'drag', 'release']) {
      element.addEventListener(`life-${phase}`, (event) => {
        event.preventDefault()
        element.log.push(`${phase} ${event.detail.cell.x},${event.detail.cell.y}`)
      })
    }
  })
  await player.drag([-2, 1], [3, 2])
  expect(await player.get('log')).toEqual(['press -2,1', 'drag 3,2', 'release 3,2'])
  expect(await player.cells()).toEqual(['0,0'])
})

it('fills the height that it is given', async () => {
  const { player } = await embed('pattern="glider" fill controls="none"')
  await player.element.evaluate((element) => element.style.setProperty('height', '555px'))
  expect((await player.canvas.boundingBox()).height).toBe(555)
})

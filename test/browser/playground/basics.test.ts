/** A newcomer's tasks in the playground. */

import { gzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { getPattern } from '../../../worker/library.ts'
import { cellsAt, coloursAt, eventually } from '../player-support.ts'
import { GLIDER, usePlayground } from './support.ts'

const playground = usePlayground()

it('opens alive, and graphs the population', async () => {
  const { page, player, press } = await playground(undefined, { reducedMotion: 'no-preference' })
  await eventually(() => player.get('generation')).toBeGreaterThan(5n)
  await press('Pause')
  // A frame that was due may still be on its way.
  await eventually(() => player.get('busy')).toBe(false)
  const { generation, cells } = await player.moment()
  expect(cells).toEqual(cellsAt({ pattern: 'gosper-glider-gun' }, generation))
  expect(await page.locator('#population').textContent()).toBe(String(cells.length))
  expect((await page.locator('#graph-line').getAttribute('points')).split(' ')).toHaveLength(Number(generation) + 1)
})

it('draws, erases, undoes, steps both ways, and says what the drawing is', async () => {
  const { page, player, press, shows } = await playground()
  await press('Clear')
  await player.drag([-1, 2], [2, 2])
  await player.click(2, 1)
  await player.click(1, 0)
  await page.getByLabel('Erase', { exact: true }).check()
  await player.drag([-3, 2], [1, 2])
  await eventually(() => player.cells()).toEqual(['1,0', '2,1', '2,2'])
  await press('Undo')
  await eventually(() => player.get('population')).toBe(6n)
  await player.click(-1, 2)
  await shows(GLIDER, 0)
  await press('Step')
  await press('Step')
  await shows(GLIDER, 2)
  await press('Step back')
  await shows(GLIDER, 1)
  await press('What is this?')
  await eventually(() => page.locator('#analysis').textContent()).toMatch(/^glider\. A spaceship.*c\/4 diagonal/)
})

it('counts what a pattern leaves in plain words', async () => {
  const { page, press } = await playground('?pattern=r-pentomino')
  await press('What is this?')
  await eventually(() => page.locator('#analysis').textContent()).toMatch(/8 blocks.*1 loaf/)
})

it('jumps to 1e18, and pans, zooms and draws there exactly', async () => {
  const { page, player, press, shows, jump } = await playground('?pattern=glider')
  await jump('1e18')
  await shows(GLIDER, 10n ** 18n)
  expect(await page.locator('#generation').textContent()).toBe('1,000,000,000,000,000,000')
  const far = 25n * 10n ** 16n
  const before = await player.get('view')
  await page.getByLabel('Pan', { exact: true }).check()
  await player.drag([far, far], [far + 3n, far])
  expect(await player.get('view')).toEqual({ ...before, x: before.x - 3n })
  await page.mouse.wheel(0, -300)
  await eventually(async () => (await player.get('view')).width).toBeLessThan(before.width)
  await press('Fit')
  await page.getByLabel('Draw', { exact: true }).check()
  await player.click(far + 1n, far + 5n)
  const points = [...cellsAt(GLIDER, 10n ** 18n), `${far + 1n},${far + 5n}`].map((cell) => cell.split(',').map(BigInt))
  await press('Step')
  await eventually(() => player.moment()).toEqual({ generation: 10n ** 18n + 1n, cells: cellsAt({ points }, 1) })
})

it('shows a stream of 10^17 cells whole, and dives to its gliders', async () => {
  const { page, player, jump } = await playground()
  await jump('1e18')
  await eventually(() => player.get('population')).toBeGreaterThan(10n ** 17n)
  while ((await player.get('view')).width > 1000n) {
    await eventually(() => player.get('busy')).toBe(false)
    await player.canvas.dblclick()
  }
  await eventually(() => player.get('busy')).toBe(false)
  const [{ x, y }] = await player.get('cells')
  expect(x).toBeGreaterThan(2n ** 53n)
  const query = `pattern=gosper-glider-gun&generations=1e18&format=board&window=${x},${y},12,12`
  const { board } = await (await page.request.get(`/v1/evolve?${query}`)).json()
  expect(
    await player.element.evaluate((element, box) => element.toBoard(box), { x, y, width: 12, height: 12 }),
  ).toEqual(board)
})

it('takes a pattern from the library, a rule, edges and a soup', async () => {
  const { page, player, press, shows, jump, choose } = await playground()
  await choose('acorn')
  await shows({ pattern: 'acorn' }, 0)
  await eventually(() => page.locator('#pattern-name').textContent()).toBe('acorn')
  await page.getByLabel('Well-known rules').selectOption('HighLife')
  await eventually(() => player.get('world')).toMatchObject({ rule: 'B36/S23' })
  await page.getByLabel('Edges', { exact: true }).selectOption('wrap')
  await eventually(() => player.get('world')).toMatchObject({ edges: 'wrap' })
  await page.getByLabel('Width').fill('12')
  await page.keyboard.press('Enter')
  await eventually(() => player.get('world')).toMatchObject({ width: 12 })
  await jump('30')
  const world = { rule: 'B36/S23', edges: 'wrap', width: 12, height: 40 }
  await shows({ pattern: 'acorn', ...world }, 30)
  await press('Random soup')
  const points = (await player.cells()).map((cell) => cell.split(',').map(Number))
  expect(points.length).toBeGreaterThan(100)
  await press('Step')
  await shows({ points, ...world }, 1)
})

it('takes pasted text, a dropped file and a gzipped one', async () => {
  const { page, shows } = await playground()
  await page.evaluate(() => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', '[[1,1,1]]')
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  })
  await shows({ board: [[1, 1, 1]] }, 0)
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File(['.O.\n..O\nOOO\n'], 'glider.cells'))
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
  })
  await shows(GLIDER, 0)
  await page
    .locator('#file')
    .setInputFiles({ name: 'a.rle.gz', mimeType: '', buffer: gzipSync('x = 2, y = 2\n2o$2o!') })
  await shows({ pattern: '2o$2o!' }, 0)
})

it('is played from the keyboard', async () => {
  const { page, player, press, shows } = await playground()
  await press('Clear')
  await player.canvas.focus()
  for (const key of ['Enter', 'ArrowRight', 'Enter', 'ArrowRight', 'Enter', '.']) await page.keyboard.press(key)
  await shows({ board: [[1, 1, 1]] }, 1)
  const before = await player.get('view')
  await page.keyboard.press('Shift+ArrowDown')
  expect((await player.get('view')).y).toBeGreaterThan(before.y)
  await page.keyboard.press('-')
  expect((await player.get('view')).width).toBeGreaterThan(before.width)
  await page.keyboard.press('Space')
  await eventually(() => player.get('generation')).toBeGreaterThan(2n)
})

it('says which engine runs, lets the visitor choose it and the colours, and keeps both', async () => {
  const { page, player, press, shows, reload } = await playground('?pattern=blinker')
  const running = () => page.locator('#running').textContent()
  expect(await running()).toBe('Server')
  await page.getByLabel('Engine').selectOption('This browser')
  await eventually(running).toBe('Browser')
  await page.getByLabel('Colour').selectOption('Births and deaths')
  await press('Step')
  await shows({ pattern: 'blinker' }, 1)
  const colours = await coloursAt(player, [
    [1, -1],
    [1, 0],
    [0, 0],
    [3, 3],
  ])
  expect(new Set(colours).size).toBe(4)
  await reload()
  expect(await page.getByLabel('Colour').inputValue()).toBe('change')
  await eventually(running).toBe('Browser')
  await page.getByLabel('Engine').selectOption('The server')
  await eventually(running).toBe('Server')
})

it('searches the library, the classics first and a page at a time', async () => {
  const { page, press, shows } = await playground()
  const names = () => page.locator('#results b').allTextContents()
  await page.locator('#choose').click()
  await eventually(names).toHaveLength(40)
  expect((await names()).slice(0, 2)).toEqual(['glider', 'gosper-glider-gun'])
  expect((await names()).filter((name) => !getPattern(name).classic)).toEqual([])
  await press('Show more')
  await eventually(async () => (await names()).length).toBe(80)
  await page.getByLabel('Search the patterns').fill('no such thing')
  await eventually(() => page.locator('#matches').textContent()).toBe('No pattern matches.')
  await page.getByLabel('Search the patterns').fill('LWSS')
  await page.keyboard.press('Enter')
  await shows({ pattern: 'lightweight-spaceship' }, 0)
})

it('fills the screen with the board, and gives it back', async () => {
  const { page, player, press } = await playground()
  const width = async () => (await player.canvas.boundingBox()).width
  const before = await width()
  await press('Full screen')
  await eventually(width).toBeGreaterThan(page.viewportSize().width - 30)
  await press('Step')
  await eventually(() => player.get('generation')).toBe(1n)
  await page.keyboard.press('Escape')
  await eventually(width).toBe(before)
})

/** The editor, by mouse, keyboard and touch. */

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { cellsAt, coloursAt, eventually } from '../player-support.ts'
import { GLIDER, holdEvolve, pointsOf, usePlayground } from './support.ts'

const playground = usePlayground()

/** An L, which has no symmetry, and a cell beside it that no command should touch. */
const ELL = ['0,0', '0,1', '0,2', '1,2']
const BYSTANDER = '-4,-4'
const LINK = `?points=${JSON.stringify(pointsOf([...ELL, BYSTANDER]))}&window=-12,-8,30,24`

const moved = (cells, right, down) => pointsOf(cells).map(([x, y]) => `${x + right},${y + down}`)
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText())

it('selects, turns, flips, moves, fills and deletes with a mouse, and undoes and redoes each', async () => {
  const { page, player, press, has, idle, button } = await playground(LINK)
  await page.getByLabel('Select', { exact: true }).check()
  await player.drag([0, 0], [3, 2])
  expect(await page.locator('#edit-hint').textContent()).toBe('4 × 3')
  const steps = [
    [() => press('Flip left to right'), ['3,0', '3,1', '3,2', '2,2']],
    [() => press('Flip top to bottom'), ['3,0', '2,0', '3,1', '3,2']],
    [() => press('Rotate right'), ['0,3', '1,3', '2,3', '2,2']],
    [() => press('Rotate left'), ['3,0', '2,0', '3,1', '3,2']],
    [() => player.drag([1, 1], [6, 3]), ['8,2', '7,2', '8,3', '8,4']],
    [() => press('Delete'), []],
  ]
  for (const [act, cells] of steps) {
    await act()
    await has([...cells, BYSTANDER])
  }
  await page.getByLabel('Random fill').fill('100')
  await press('Fill at random')
  const filled = [5, 6, 7, 8].flatMap((x) => [2, 3, 4].map((y) => `${x},${y}`))
  await has([...filled, BYSTANDER])

  const history = [ELL, ...steps.map(([, cells]) => cells), filled]
  for (const cells of history.toReversed().slice(1)) {
    await press('Undo')
    await has([...cells, BYSTANDER])
  }
  expect(await button('Undo').getAttribute('aria-disabled')).toBe('true')
  for (const cells of history.slice(1)) {
    await press('Redo')
    await has([...cells, BYSTANDER])
  }

  await page.getByLabel('Random fill').fill('30')
  await player.drag([-2, -6], [13, 9])
  await press('Fill at random')
  await idle()
  // Of 256 cells, 77 are expected, with a standard deviation of 7.3.
  expect(Math.abs(Number(await player.get('population')) - 78)).toBeLessThan(45)
})

it('does the same from the keyboard alone, however fast the keys come', async () => {
  const { page, player, has, keys } = await playground(`?points=${JSON.stringify(pointsOf(ELL))}&window=-10,-10,21,21`)
  await player.canvas.focus()
  await keys('s', 'Enter', 'ArrowRight', 'ArrowDown', 'ArrowDown', 'Enter')
  expect(await page.locator('#edit-hint').textContent()).toBe('2 × 3')
  await keys('r', 'r', 'r', 'r', 'x', 'y', 'Shift+R', 'Shift+R', 'm', 'ArrowRight', 'ArrowRight', 'ArrowUp', 'Enter')
  await has(moved(ELL, 2, -1))
  await keys('Control+x')
  await has([])
  await keys('Control+v')
  await page.getByRole('button', { name: 'Place' }).waitFor()
  await keys('ArrowLeft', 'Enter')
  await has(moved(ELL, -1, 1))
  await keys('Control+a', 'Delete')
  await has([])
  await keys('Control+z', 'Control+z', 'Control+z', 'Control+Shift+z', 'Control+y')
  await has(moved(ELL, -1, 1))
})

it('copies RLE that Golly reads, and pastes what Golly writes, whichever control has the focus', async () => {
  const { page, player, press, has, keys, notice, button } = await playground('?pattern=glider&window=-12,-8,30,24')
  await keys('Control+a')
  await press('Copy')
  await eventually(notice).toContain('Copied as RLE')
  const folder = mkdtempSync(join(tmpdir(), 'edgelife-clipboard-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'in.rle'), await clipboardOf(page))
  execFileSync('bgolly', ['-m', '4', '-o', 'out.rle', 'in.rle'], { cwd: folder, stdio: 'ignore' })
  const fromGolly = readFileSync(join(folder, 'out.rle'), 'utf8')
  await page.evaluate((text) => navigator.clipboard.writeText(text), fromGolly)

  const glider = cellsAt(GLIDER, 0)
  for (const [i, control] of ['Pan', 'Speed'].entries()) {
    await page.getByLabel(control, { exact: true }).click()
    await keys('Control+v')
    await button('Place').waitFor()
    await player.click(6 + 5 * i, 1)
  }
  await has([...glider, ...moved(glider, 5, 0), ...moved(glider, 10, 0)])
  await press('Zoom out')
  await keys('Control+z')
  await has([...glider, ...moved(glider, 5, 0)])

  await page.evaluate(() => navigator.clipboard.writeText('x = 3, y = 1, rule = B36/S23\n3o!'))
  await press('Paste')
  await press('Open instead')
  await has(['0,0', '1,0', '2,0'])
  expect(await player.get('world')).toMatchObject({ rule: 'B36/S23' })
})

it('previews a stamp, turns it, and places it many times', async () => {
  const { page, player, press, has, keys, button } = await playground('?points=[[-4,-4]]&window=-12,-8,30,24')
  await press('Stamp')
  await page.getByLabel('Search the patterns').fill('glider')
  await keys('Enter')
  await button('Place').waitFor()
  await page.mouse.move(...(await player.pixelOf(1, 1)))
  const [lit, unlit, outside] = await coloursAt(player, [
    [1, 0],
    [0, 0],
    [5, 5],
  ])
  expect(new Set([lit, unlit, outside]).size).toBe(3)
  expect(await player.get('population')).toBe(1n)
  await player.click(1, 1)
  await keys('x')
  await player.click(7, 1)
  await has([BYSTANDER, ...cellsAt(GLIDER, 0), '7,0', '6,1', '6,2', '7,2', '8,2'])
  await press('Done')
  await player.click(0, 6)
  await eventually(() => player.get('population')).toBe(12n)
})

it('refuses a piece that would cross the edge of a grid, and keeps it floating', async () => {
  const { page, player, has, keys, notice, button } = await playground('?points=[[0,0]]&edges=dead&width=12&height=12')
  await page.evaluate(() => navigator.clipboard.writeText('3o!'))
  await keys('Control+v')
  await button('Place').waitFor()
  await player.click(11, 5)
  await eventually(notice).toContain('outside the 12 × 12 grid')
  await player.click(5, 5)
  await has(['0,0', '4,5', '5,5', '6,5'])
  expect(await notice()).toBe('')
})

it('draws on 10^17 cells, and keeps the generation', async () => {
  const { player, press } = await playground('?pattern=gosper-glider-gun&start=1e18&window=-5,-12,50,30')
  const population = await player.get('population')
  await player.drag([0, -8], [2, -8])
  await eventually(() => player.get('population')).toBe(population + 3n)
  expect(await player.get('generation')).toBe(10n ** 18n)
  await press('Undo')
  expect(await player.get('population')).toBe(population)
})

it('dives on a double-click, and changes nothing', async () => {
  const { page, player, idle, button, press, shows } = await playground('?pattern=r-pentomino&start=300')
  const { zoom } = await player.get('camera')
  expect(zoom).toBeGreaterThan(2)
  await page.mouse.dblclick(...(await player.pixelOf(0, 0)))
  await eventually(async () => (await player.get('camera')).zoom).toBeGreaterThan(zoom)
  await idle()
  await shows({ pattern: 'r-pentomino' }, 300)
  await eventually(() => button('Undo').getAttribute('aria-disabled')).toBe('true')
  await press('Back to the start')
  await shows({ pattern: 'r-pentomino' }, 0)
})

it('keeps the cells that are shown under a new rule, and words a refusal for a visitor', async () => {
  const { page, player, press, shows, keys, notice, jump } = await playground('?pattern=glider')
  await press('A thousand')
  await shows(GLIDER, 1000)
  const view = await player.get('view')
  await page.getByLabel('Well-known rules').selectOption('HighLife')
  await eventually(() => player.get('world')).toMatchObject({ rule: 'B36/S23' })
  await shows(GLIDER, 1000)
  expect(await player.get('view')).toEqual(view)

  await page.getByLabel('Rule', { exact: true }).fill('B9/S')
  await keys('Enter')
  await eventually(notice).toContain('B9/S')
  await jump('10¹⁸')
  await shows(GLIDER, 10n ** 18n)
  expect(await notice()).toBe('')
})

it('takes a size as it is typed while answers are late, and shrinks a grid around a glider', async () => {
  const { page, player, keys, notice, idle, shows } = await playground('?pattern=glider')
  const size = () => Promise.all(['Width', 'Height'].map((name) => page.getByLabel(name).inputValue()))
  await page.getByLabel('Engine').selectOption('The server')
  const release = await holdEvolve(page)
  await page.getByLabel('Edges', { exact: true }).selectOption('wrap')
  await page.getByLabel('Width').selectText()
  await keys('3', '0', 'Tab', '2')
  release()
  await idle()
  await keys('0', 'Enter')
  await eventually(() => player.get('world')).toMatchObject({ edges: 'wrap', width: 30, height: 20 })
  expect(await size()).toEqual(['30', '20'])

  await page.getByLabel('Width').fill('5')
  await keys('Tab', '5', 'Enter')
  await shows({ ...GLIDER, edges: 'wrap', width: 5, height: 5 }, 0)
  await page.getByLabel('Width').fill('2')
  await keys('Enter')
  await eventually(notice).toMatch(/^The live cells span 3 × 3, so they do not fit a grid of 2 × 5\./)
  await eventually(size).toEqual(['5', '5'])
})

it('draws, pinches, selects, moves and stamps by touch, at 320 px with no sideways scroll', async () => {
  const phone = { viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true }
  const { page, player, has, button } = await playground('?points=[[-4,-4]]&window=-8,-6,20,20', phone)
  const screen = await page.context().newCDPSession(page)
  async function gesture(...stages) {
    for (const [i, cells] of stages.entries()) {
      const touchPoints = []
      for (const [id, cell] of cells.entries()) {
        const [x, y] = await player.pixelOf(...cell)
        touchPoints.push({ x, y, id })
      }
      await screen.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints })
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
  }
  const expectToFit = async () => expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)

  await gesture([[0, 0]], [[0, 2]], [[1, 2]])
  await has([BYSTANDER, ...ELL])
  await page.getByLabel('Select', { exact: true }).tap()
  await gesture([[0, 0]], [[1, 2]])
  await button('Flip left to right').tap()
  await gesture([[1, 1]], [[4, 1]])
  const placed = [BYSTANDER, '4,0', '4,1', '4,2', '3,2']
  await has(placed)
  await expectToFit()

  await button('Stamp').tap()
  await page.getByLabel('Search the patterns').fill('block')
  await page.locator('#results:not([aria-busy])').getByText('block', { exact: true }).tap()
  await button('Place').waitFor()
  await expectToFit()
  await gesture([[-4, 2]])
  await button('Place').tap()
  const stamped = [...placed, '-5,1', '-4,1', '-5,2', '-4,2']
  await has(stamped)
  await button('Done').tap()

  await page.getByLabel('Draw', { exact: true }).tap()
  const { zoom } = await player.get('camera')
  await gesture(
    [
      [-1, 4],
      [3, 4],
    ],
    [
      [-3, 4],
      [5, 4],
    ],
  )
  await eventually(async () => (await player.get('camera')).zoom).toBeGreaterThan(zoom * 1.5)
  await button('Undo').tap()
  await has(placed)
})

/** Each figure of the tutorial does what the text around it says. */

import { execFileSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { evolve, readUniverse, toBoard } from '../../worker/library.ts'
import { callsOf } from './player-support.ts'
import { useBrowser } from './support.ts'

const openPage = useBrowser()
// With reduced motion no player starts by itself.
const open = (article, options = {}) => openPage(`/tutorial/${article}/`, { reducedMotion: 'reduce', ...options })
const soon = (read) => expect.poll(read, { timeout: 30_000 })

function figureIn(page, name, index = 0) {
  const root = page.locator(`${name}-figure`).nth(index)
  const part = (name) => root.locator(`[data-part="${name}"]`)
  const read = (name) =>
    part(name).evaluate((grid) =>
      [...grid.children].map((row) => [...row.children].map((cell) => ({ ...cell.dataset, text: cell.textContent }))),
    )
  const spell = async (name, letter) =>
    (await read(name))
      .map((row) => row.map(letter).join(''))
      .filter(Boolean)
      .join(' ')
  return {
    root,
    part,
    cell: (name, x, y) => part(name).getByRole('row').nth(y).getByRole('gridcell').nth(x),
    press: (name) => root.getByRole('button', { name, exact: true }).click(),
    slide: (value) => part('slider').fill(String(value)),
    status: () => part('status').textContent(),
    /** Rows of `.` and `O`, without the places where there is no cell. */
    picture: (name) => spell(name, ({ tone }) => ({ dead: '.', unknown: '?', absent: '' })[tone] ?? 'O'),
    digits: (name) => spell(name, ({ text }) => text),
    marked: async (name, mark) =>
      (await read(name)).flatMap((row, y) => row.flatMap((cell, x) => (cell.mark === mark ? [`${x},${y}`] : []))),
  }
}

const boardOf = (picture) => picture.split(' ').map((row) => [...row].map((mark) => Number(mark === 'O')))
const pictureOf = (board) => board.map((row) => row.map((cell) => '.O'[cell]).join('')).join(' ')
const after = (picture, generations) =>
  toBoard(evolve(readUniverse({ board: boardOf(picture), edges: 'dead' }), generations))
const inner = (board, margin) => board.slice(margin, -margin).map((row) => row.slice(margin, -margin))

it('the four rules: each can be lit, by mouse or keyboard, and the glider glides', async () => {
  const page = await open('four-rules')
  const one = figureIn(page, 'one-cell')
  const lit = () => one.root.locator('[aria-current=true] b').textContent()
  expect(await lit()).toBe('Survival.')
  await one.cell('now', 1, 0).click()
  expect(await lit()).toBe('Overcrowding.')
  for (const key of ['ArrowDown', 'Space']) await page.keyboard.press(key)
  expect(await lit()).toBe('Otherwise.')
  for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key)
  expect(await lit()).toBe('Birth.')
  expect(await one.picture('next')).toBe('??? ?O? ???')
  await one.press('Clear')
  await one.cell('now', 1, 1).click()
  expect(await lit()).toBe('Underpopulation.')

  const board = figureIn(page, 'neighbours')
  await board.cell('next', 3, 1).hover()
  expect(await board.status()).toBe(
    'The cell at row 1, column 3 is alive with 1 live neighbour, so it dies: underpopulation.',
  )
  expect(await board.marked('now', 'near')).toEqual(['2,0', '3,0', '4,0', '2,1', '4,1', '2,2', '3,2', '4,2'])
  for (let i = 0; i < 4; i++) await board.press('Step')
  expect(await board.picture('now')).toBe('....... ....... ....O.. .....O. ...OOO. ....... .......')

  await board.cell('now', 0, 0).hover()
  await page.mouse.down()
  for (const x of [1, 2]) await board.cell('now', x, 0).hover()
  await page.mouse.up()
  await board.cell('now', 3, 0).hover()
  expect(await board.picture('now')).toMatch(/^OOO\.\.\.\. /)
  await board.press('Reset')
  expect(await board.picture('now')).toBe('....... ...O... ....O.. ..OOO.. ....... ....... .......')
})

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } }
const ARTICLES = ['four-rules', 'in-place', 'infinite-board', 'edges', 'zoo', 'bitwise', 'hashlife', 'beyond-life']

/** What each Copy button gives, with the language of its listing. */
const listingsOn = (page) =>
  page.locator('.expressive-code figure').evaluateAll((figures) =>
    figures.map((figure) => ({
      language: figure.querySelector('pre').dataset.language,
      code: figure.querySelector('.copy button').dataset.code.replaceAll('\x7f', '\n'),
    })),
  )

it('a tap changes a cell once, or only points where nothing can be changed', async () => {
  const page = await open('four-rules', { hasTouch: true, viewport: { width: 375, height: 700 } })
  const board = figureIn(page, 'neighbours')
  await board.cell('now', 0, 0).tap()
  await board.cell('next', 1, 0).tap()
  await soon(board.status).toBe('The cell at row 0, column 1 is dead with 1 live neighbour, so it stays dead.')
  expect(await board.picture('now')).toMatch(/^O\.{6} /)
})

it('in place: overwriting goes wrong at row 2, column 1, where markers and bits do not', async () => {
  const page = await open('in-place')
  const [naive, markers, bits] = [0, 1, 2].map((index) => figureIn(page, 'sweep', index))
  expect(await naive.status()).toMatch(/^At row 2, column 1 the loop counts 2 .* has 3\. The result is wrong\.$/)
  expect(await naive.marked('memory', 'wrong')).toEqual(['1,2'])
  await naive.press('Back')
  expect(await naive.marked('memory', 'wrong')).toEqual([])
  await naive.slide(25)
  expect(await naive.status()).toMatch(/^Finished, with [1-9]/)

  expect(await markers.digits('memory')).toBe('00000 00300 02010 01110 00000')
  await bits.slide(25)
  expect((await bits.digits('memory')).replace(/\d(\d)/g, '$1')).toBe('00000 00100 00010 01110 00000')
  for (const figure of [markers, bits]) {
    await figure.cell('start', 0, 4).click()
    await figure.slide(50)
    expect(await figure.picture('memory')).toBe(pictureOf(after('..... ..O.. ...O. .OOO. O....', 1)))
    expect(await figure.status()).toBe('Finished, with 0 wrong cells.')
  }

  await page.getByRole('tab', { name: 'Go' }).click()
  expect(await page.getByRole('tabpanel').textContent()).toContain('func gameOfLife(board [][]int)')
})

it('the infinite board: grows and crops down to [[]], and tallies a glider', async () => {
  const page = await open('infinite-board')
  const grow = figureIn(page, 'grow')
  expect(await grow.picture('grown')).toBe('..... ..O.. ...O. .OOO. .....')
  expect(await grow.picture('cropped')).toBe('O.O .OO .O.')
  await grow.press('Clear')
  await grow.cell('start', 0, 0).click()
  expect(await grow.status()).toBe(
    'Generation 1: 1 row × 1 column grows to 3 rows × 3 columns, and is cropped to [[]].',
  )
  for (const x of [1, 2]) await grow.cell('start', x, 0).click()
  await grow.press('Forward')
  expect([await grow.picture('before'), await grow.picture('cropped')]).toEqual(['O O O', 'OOO'])

  const tally = figureIn(page, 'tally')
  await tally.slide(6)
  expect(await tally.digits('tally')).toBe('111 1121 13532 11322 12321')
  expect(await tally.status()).toBe('The tally holds 22 cells, and the rules keep 5 for the next generation.')
})

it('edges: the three boards keep in step, and share a drawing', async () => {
  const page = await open('edges')
  const edges = figureIn(page, 'edges')
  const players = edges.root.locator('life-player')
  const states = () =>
    players.evaluateAll((all) => all.map((one) => `${one.generation}: ${one.population} at ${one.bounds?.x}`))
  await soon(states).toEqual(['0: 5 at 1', '0: 5 at 1', '0: 5 at 1'])
  await edges.slide(40)
  await soon(states).toEqual(['40: 4 at 8', '40: 5 at 1', '40: 5 at 11'])
  await edges.press('Play')
  await soon(states).toEqual(['80: 4 at 8', '80: 5 at 1', '80: 5 at 21'])

  await edges.press('Clear')
  await players.nth(1).evaluate((player) => player.setCells([1, 2, 3].map((x) => [x, 0])))
  await soon(states).toEqual(['0: 3 at 1', '0: 3 at 1', '0: 3 at 1'])
  await edges.slide(2)
  await soon(edges.status).toBe(
    'Generation 2. Live cells: 0 with dead edges, 3 with wrapping ones, 3 on the infinite board.',
  )
  await edges.press('Reset')
  await soon(states).toEqual(['0: 5 at 1', '0: 5 at 1', '0: 5 at 1'])

  const torus = figureIn(page, 'neighbours', 1)
  await torus.cell('next', 0, 0).hover()
  expect(await torus.marked('now', 'near')).toEqual(['1,0', '6,0', '0,1', '1,1', '6,1', '0,6', '1,6', '6,6'])
  await torus.press('Step')
  expect(await torus.picture('now')).toMatch(/^O\.{5}O .* O\.{5}O$/)
})

it('the zoo: RLE and cells follow each other, rules change, and a drawing outlasts the loop', async () => {
  const page = await open('zoo')
  const rle = figureIn(page, 'rle')
  await rle.part('text').fill('b2o3$o!')
  expect(await rle.status()).toBe('3 live cells in all.')
  await rle.cell('cells', 3, 0).click()
  expect(await rle.part('text').inputValue()).toBe('b3o3$o!')
  await rle.slide(2)
  expect(await rle.status()).toBe('“3o” is 3 live cells.')
  expect(await rle.marked('cells', 'focus')).toEqual(['1,0', '2,0', '3,0'])
  await rle.part('text').fill('99999999999o!')
  expect(await rle.status()).toContain('cannot read “99999999999”')

  const rules = figureIn(page, 'any-rule')
  const running = () => rules.root.locator('life-player').evaluate(({ world }) => world?.rule)
  await rules.root.getByRole('checkbox', { name: 'Born with 6' }).check()
  await soon(running).toBe('B36/S23')
  await rules.press('Seeds')
  await soon(running).toBe('B2/S')
  await rules.root.getByRole('checkbox', { name: 'Born with 2' }).uncheck()
  await soon(running).toBe('B/S')

  const blinker = page.locator('life-player[pattern=blinker]')
  await blinker.evaluate((player) => player.setCell(0, 0))
  await blinker.getByRole('button', { name: 'Play' }).click()
  await soon(() => blinker.evaluate(({ generation }) => Number(generation))).toBeGreaterThan(2)
})

it('128 cells at a time: the digits are the sums, and the row is the next generation', async () => {
  const page = await open('bitwise')
  const nine = figureIn(page, 'nine')
  await nine.cell('rows', 4, 0).click()
  expect(await nine.picture('next')).toBe(pictureOf([after(await nine.picture('rows'), 1)[1]]))
  await nine.cell('ones', 3, 0).hover()
  expect(await nine.status()).toBe(
    'The square holds 5 live cells, so the digits read 101. Its middle is alive now, and dead next.',
  )

  const adder = figureIn(page, 'adder')
  await adder.cell('inputs', 3, 0).click()
  expect([await adder.digits('carry'), await adder.digits('sum')]).toEqual(['00010111', '01111001'])

  const across = figureIn(page, 'across')
  await across.press('Clear')
  for (const x of [0, 1]) await across.cell('row', x, 0).click()
  expect([await across.digits('twos'), await across.digits('ones')]).toEqual(['110000000000', '001000000000'])

  const lanes = figureIn(page, 'lanes')
  await lanes.cell('vectors', 0, 0).hover()
  expect(await lanes.status()).toContain('are vector 7, moved by one lane. The rows below are vector 1.')
  expect(await lanes.marked('rows', 'near')).toEqual(['1,0', '7,0', '1,1', '7,1', '1,2', '7,2', '1,3'])
})

it('HashLife: doubling adds little work, equal squares are one, and thirteen leaps give the middle', async () => {
  const page = await open('hashlife')
  const jump = figureIn(page, 'jump')
  const work = async () => Number(/of ([\d,]+) squares/.exec(await jump.status())[1].replaceAll(',', ''))
  const atThirty = await work()
  await jump.slide(60)
  expect(await work()).toBeGreaterThan(atThirty)
  expect(await work()).toBeLessThan(atThirty * 3)
  const { population } = evolve(readUniverse({ pattern: 'gosper-glider-gun' }), 2n ** 60n).pattern
  expect(await jump.part('population').textContent()).toBe(population.toLocaleString('en'))
  await jump.part('pattern').selectOption('R-pentomino')
  expect(await jump.part('population').textContent()).toBe('116')

  const tree = figureIn(page, 'tree')
  expect(await tree.status()).toContain('4 × 4 square stands in 3 places')
  await tree.slide(3)
  expect(await tree.status()).toMatch(/8 × 8 square stands in 2 places.* has 15 squares/)
  await tree.cell('board', 7, 0).click()
  expect(await tree.status()).toMatch(/8 × 8 square stands in 1 place,.* has 17 squares/)
  expect(await tree.part('tree').locator('rect').count()).toBe(17)

  const known = figureIn(page, 'known')
  await known.cell('start', 2, 5).click()
  const knownMiddle = inner(after(await known.picture('start'), 2), 2)
  expect((await known.picture('later')).replaceAll('?', '').trim()).toBe(pictureOf(knownMiddle))

  const leap = figureIn(page, 'leap')
  await leap.cell('start', 2, 5).click()
  await leap.slide(13)
  const start = await leap.picture('start')
  expect(await leap.picture('halfway')).toBe(pictureOf(inner(after(start, 1), 1)))
  expect(await leap.picture('future')).toBe(pictureOf(inner(after(start, 2), 2)))
  expect(await leap.marked('future', 'focus')).toEqual(['4,4', '5,4', '4,5', '5,5'])
})

it('the HashLife listings, copied in order, are a program that prints what the page says', async () => {
  const listings = await listingsOn(await open('hashlife'))
  const input = listings.flatMap(({ language, code }) => (language === 'ts' ? code : [])).join('\n')
  const printed = execFileSync(process.execPath, ['--input-type=module-typescript'], { input, encoding: 'utf8' })
  expect(printed.trim()).toBe(listings.find(({ language }) => language === 'text').code)
})

it.each([
  ['in-place', 'dead'],
  ['infinite-board', 'infinite'],
  ['edges', 'wrap'],
])('the exercise of %s opens the checker on %s edges', async (article, edges) => {
  const page = await open(article)
  await page.locator('main').getByRole('link', { name: 'Check your solution' }).first().click()
  await soon(() => page.locator('#edges').inputValue()).toBe(edges)
})

it('edges: a drawing at a late generation gives all three boards the same cells', async () => {
  const edges = figureIn(await open('edges'), 'edges')
  const players = edges.root.locator('life-player')
  const states = () =>
    players.evaluateAll((all) => all.map((one) => `${one.generation}: ${one.cells.map(({ x, y }) => `${x},${y}`)}`))
  const click = async (x, y) => {
    const canvas = players.nth(2).locator('canvas')
    const side = (await canvas.boundingBox()).width / 14
    await canvas.click({ position: { x: (x + 1.5) * side, y: (y + 1.5) * side } })
  }
  await edges.slide(60)
  await soon(async () => (await states()).every((state) => state.startsWith('60:'))).toBe(true)
  const before = await states()
  await click(11, 4)
  expect(await edges.status()).toContain('Draw inside the square')
  expect(await states()).toEqual(before)
  await click(2, 4)
  await soon(states).toEqual(['0: 2,4', '0: 2,4', '0: 2,4'])
})

it('the zoo: a drawing outlasts changes of rule, until Reset', async () => {
  const rules = figureIn(await open('zoo'), 'any-rule')
  const player = rules.root.locator('life-player')
  const state = () => player.evaluate((one) => [one.world.rule, Number(one.generation), one.toBoard()])
  const [, , soup] = await state()
  await player.evaluate((one) => one.setCell(1, 2))
  const drawing = soup.with(2, soup[2].with(1, 1))
  await rules.press('HighLife')
  await soon(state).toEqual(['B36/S23', 0, drawing])
  await player.evaluate((one) => one.seek(3))
  await rules.press('Seeds')
  await soon(state).toEqual(['B2/S', 0, drawing])
  await player.evaluate((one) => one.seek(40))
  expect((await state())[2]).toEqual(toBoard(evolve(readUniverse({ board: drawing, rule: 'B2/S', edges: 'wrap' }), 40)))
  await player.evaluate((one) => one.reset())
  await soon(state).toEqual(['B2/S', 0, soup])
  await rules.press('Life')
  await soon(state).toEqual(['B3/S23', 0, soup])
})

it('on a phone, a tap on the tree points and a second one draws', async () => {
  const tree = figureIn(await open('hashlife', PHONE), 'tree')
  const before = await tree.picture('board')
  await tree.cell('board', 7, 0).tap()
  await soon(tree.status).toContain('stands in 11 places')
  expect(await tree.picture('board')).toBe(before)
  await tree.cell('board', 7, 0).tap()
  await soon(() => tree.picture('board')).toBe(`${before.slice(0, 7)}O${before.slice(8)}`)
})

it('on a phone, the edges figure has a board large enough to draw on', async () => {
  const players = figureIn(await open('edges', PHONE), 'edges').root.locator('life-player')
  const zooms = () => players.evaluateAll((all) => all.map(({ camera }) => camera.zoom))
  await soon(async () => Math.max(...(await zooms()))).toBeGreaterThan(20)
  expect(Math.min(...(await zooms()))).toBeGreaterThan(10)
})

it.each(ARTICLES)('on a phone, %s: Copy covers no code, and scrolling past a figure draws nothing', async (article) => {
  const page = await open(article, PHONE)
  const overlaps = await page.locator('.expressive-code figure:visible').evaluateAll((figures) =>
    figures.map((figure) => {
      const [button, line] = ['.copy button', '.ec-line'].map((part) =>
        figure.querySelector(part).getBoundingClientRect(),
      )
      return button.bottom - line.top
    }),
  )
  expect(Math.max(...overlaps)).toBeLessThanOrEqual(0)

  await page.evaluate(() => {
    window.edits = 0
    for (const type of ['cell-edit', 'life-edit']) addEventListener(type, () => window.edits++)
  })
  const session = await page.context().newCDPSession(page)
  const surfaces = await page
    .locator('.figure :is(cell-grid[data-use=edit], life-player[editable]) >> visible=true')
    .all()
  expect(surfaces.length).toBeGreaterThan(0)
  for (const surface of surfaces) {
    await surface.evaluate((one) => one.scrollIntoView({ block: 'center', behavior: 'instant' }))
    await surface.evaluate((one) => one.ready)
    const { x, y, width, height } = await surface.boundingBox()
    const top = await page.evaluate(() => scrollY)
    const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
    // A thumb goes up the screen, and a little to one side.
    const at = (step) => [{ x: x + width / 2 + step * 3, y: y + height / 3 - step * 12 }]
    await touch('touchStart', at(0))
    for (let step = 1; step <= 6; step++) await touch('touchMove', at(step))
    await touch('touchEnd', [])
    await soon(() => page.evaluate(() => scrollY)).toBeGreaterThan(top)
  }
  expect(await page.evaluate(() => window.edits)).toBe(0)
})

it('beyond Life: one diode passes electrons and one blocks them, and every figure loops without a request', async () => {
  const page = await open('beyond-life')
  const calls = callsOf(page)
  const loops = await page.locator('life-player').evaluateAll((players) =>
    Promise.all(
      players.map(async (player) => {
        await player.ready
        return Array.from({ length: Number(player.getAttribute('count')) + 1 }, () => {
          const seen = { generation: Number(player.generation), ends: [1, 7].map((y) => player.getCell(25, y)) }
          player.step()
          return seen
        })
      }),
    ),
  )
  for (const loop of loops) expect(new Set(loop.map(({ generation }) => generation)).size).toBe(loop.length - 1)
  expect([0, 1].map((wire) => loops[2].some(({ ends }) => ends[wire] === 1))).toEqual([true, false])
  expect(calls).toEqual([])
})

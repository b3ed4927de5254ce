/** Someone whose own Life program is wrong, on the page that says why. */

import { expect, it } from 'vitest'
import { eventually } from './player-support.ts'
import { useBrowser } from './support.ts'

const open = useBrowser()

const OUTPUT = "Your program's output"

const field = (page, name) => page.getByRole('textbox', { name })

async function submit(page, board, actual) {
  await field(page, 'Input board').fill(board)
  await field(page, OUTPUT).fill(actual)
  await page.getByRole('button', { name: 'Check', exact: true }).click()
}

const headline = (page) => page.locator('#findings h3').textContent()
const cellsOf = (page, title) => page.getByRole('img', { name: title }).locator('span')

it('names the one mistake in each sample', async () => {
  const page = await open('/check/')
  const causes = {
    JavaScript: 'Cells are overwritten too early',
    Python: 'Index -1 wraps around',
    Go: 'The board is not cropped',
  }
  for (const [language, cause] of Object.entries(causes)) {
    await page.getByRole('button', { name: `in ${language}` }).click()
    await eventually(() => page.locator('#findings h4').allTextContents()).toEqual([cause])
  }
  // An output of the wrong size is still shown as it was read.
  expect((await cellsOf(page, OUTPUT).allTextContents()).join('')).toBe('0000000100000100111000000')
})

it('marks the wrong cells, explains each, and says when the answer is right', async () => {
  const page = await open('/check/')
  const blinker = '0 0 0\n1 1 1\n0 0 0'
  await submit(page, blinker, '[[0 2 0]\n [3 1 3]\n [0 2 0]]')
  expect(await headline(page)).toBe('4 cells are wrong')
  expect(await page.locator('#findings h4').allTextContents()).toEqual(['Markers are left in the board'])
  expect(await cellsOf(page, OUTPUT).and(page.locator('.wrong')).allTextContents()).toEqual(['2', '3', '3', '2'])
  await page.getByRole('button', { name: 'row 1, column 2' }).focus()
  expect(await page.locator('.pointed').textContent()).toMatch(
    /^The cell in row 1, column 2 is 3, and should be 0\..* 1 live neighbour/,
  )
  expect(await cellsOf(page, 'Input').and(page.locator('.near')).count()).toBe(5)

  await submit(page, blinker, '[[0, 1, 0], [0, 1, 0], [0, 1, 0]]')
  expect(await headline(page)).toMatch(/^Correct/)
})

it('tells an empty board from one dead cell', async () => {
  const page = await open('/check/?edges=infinite')
  await submit(page, '[[1]]', '[[0]]')
  expect(await headline(page)).toBe('The output is the wrong size')
  expect(await page.locator('#findings figure code').textContent()).toBe('[[]]')
})

it("shows the API's message as text, and keeps what was typed", async () => {
  const page = await open('/check/', { expected: /status of 400/ })
  await submit(page, '[[0,1],[1,<b>]]', '[[0]]')
  expect(await page.locator('#findings').getByRole('alert').textContent()).toContain('<b>')
  expect(await field(page, 'Input board').inputValue()).toBe('[[0,1],[1,<b>]]')
})

it.each([
  ['edges=infinite', 'infinite', 'infinite'],
  ['edges=wrap', 'torus', 'wrap'],
  ['edges=Torus', 'torus', 'wrap'],
  ['exercise=infinite', 'infinite', 'infinite'],
  ['edges=nonsense', 'bounded', 'dead'],
])('opens ?%s on its exercise and edges', async (query, exercise, edges) => {
  const page = await open(`/check/?${query}`)
  expect(await page.locator('life-solve').getAttribute('exercise')).toBe(exercise)
  expect(await page.getByRole('combobox', { name: 'Edges' }).inputValue()).toBe(edges)
})

it('says when an answer is right for other edges, and checks it for those', async () => {
  const page = await open('/check/')
  await submit(page, '[[1,1,1]]', '[[1],[1],[1]]')
  expect(await headline(page)).toMatch(/^Right for other edges/)
  await page.getByRole('button', { name: 'Check for an infinite board' }).click()
  expect(await headline(page)).toMatch(/^Correct/)
})

it('offers a board that tells rival mistakes apart', async () => {
  const page = await open('/check/')
  await submit(page, '[[1,0,0],[0,1,0],[0,0,1]]', '[[0,0,0],[0,0,0],[0,0,0]]')
  await page.getByRole('img', { name: 'A board to try' }).waitFor()
  const drawn = (await cellsOf(page, 'A board to try').allTextContents()).map(Number)
  await page.getByRole('button', { name: 'Use as the input board' }).click()
  expect(JSON.parse(await field(page, 'Input board').inputValue()).flat()).toEqual(drawn)
  expect(await field(page, OUTPUT).inputValue()).toBe('')
})

it('draws the live cells of a large uncropped output, and marks its margin', async () => {
  const page = await open('/check/?edges=infinite')
  const row = (y) => Array.from({ length: 70 }, (_, x) => Number(x === 50 && Math.abs(y - 40) <= 1))
  await submit(page, '[[1,1,1]]', JSON.stringify(Array.from({ length: 60 }, (_, y) => row(y))))
  expect(
    await page
      .locator('#findings')
      .getByText(/^Your output has/)
      .textContent(),
  ).toContain('60 rows × 70 columns, and should have 3 rows × 1 column.')
  const unmarked = cellsOf(page, OUTPUT).and(page.locator(':not(.extra)'))
  expect(await unmarked.evaluateAll((cells) => cells.map(({ className }) => className))).toEqual([
    'live',
    'live',
    'live',
  ])
})

it('marks the wrong and the missing cells of an output that is too small', async () => {
  const page = await open('/check/')
  await submit(page, '[[1,1,0],[1,1,0],[0,0,0]]', '[[1,1,0],[1,0,0]]')
  expect(await page.locator('.pointed').textContent()).toContain('row 1, column 1 is 0, and should be 1')
  expect(await cellsOf(page, OUTPUT).and(page.locator('.wrong')).count()).toBe(1)
  expect(await cellsOf(page, 'Expected').and(page.locator('.missing')).count()).toBe(3)
})

it("words refusals with the page's labels, cells and sizes", async () => {
  const page = await open('/check/?edges=infinite', { expected: /status of 4|ERR_INTERNET/ })
  const refusalOf = async (board, actual, generations = '1') => {
    await field(page, 'Generations').fill(generations)
    await submit(page, board, actual)
    return page.locator('#findings').getByRole('alert').textContent()
  }
  expect(await refusalOf('[[0,2]]', '[[0]]')).toMatch(/^In the input board, the cell in row 0, column 1 is 2/)
  expect(await refusalOf('[[1]]', '[[1],[1,0]]')).toContain("of your program's output: ")
  expect(await refusalOf('[[1]]', '[[0]]', 'x')).toMatch(/^Generations is "x"/)
  expect(await refusalOf('011\n110\n010', '[[0]]', '9000')).toMatch(/is [\d,]+ rows × [\d,]+ columns/)
  await page.context().setOffline(true)
  expect(await refusalOf('[[1]]', '[[0]]')).toContain('Check your connection')
})

it("keeps what was typed over a reload, with the learner's edges and not the link's", async () => {
  const page = await open('/check/?edges=infinite')
  await field(page, 'Input board').fill('[[1]]')
  await page.getByRole('combobox', { name: 'Edges' }).selectOption('wrap')
  await page.reload()
  expect(await field(page, 'Input board').inputValue()).toBe('[[1]]')
  expect(await page.getByRole('combobox', { name: 'Edges' }).inputValue()).toBe('wrap')
})

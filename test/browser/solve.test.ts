/** A learner who writes a solution in the page and runs it. */

import { AxeBuilder } from '@axe-core/playwright'
import { describe, expect, it, vi } from 'vitest'
import { eventually } from './player-support.ts'
import { attempt, BOUNDED, codeIn, editorOf, KATA, run, TORUS, write } from './solve-support.ts'
import { ORIGIN, useBrowser } from './support.ts'

vi.setConfig({ testTimeout: 240_000 })

const openPage = useBrowser()

/** The sandbox starts its worker from a blob, which is no request to another host. */
const open = (path, { expected = /^$/, ...options } = {}) =>
  openPage(path, { ...options, expected: new RegExp(`^blob:null/|${expected.source}`) })

const ALL_PASS = /^All \d\d cases pass/
const inPlace = (body) => `function gameOfLife(board) {\n${body}\n}`
const method = (body) => `class Solution:\n    def gameOfLife(self, board):\n        ${body.join('\n        ')}`

describe.each([
  {
    language: 'JavaScript',
    wrong: BOUNDED.JavaScript.replace('board.map(row => [...row])', 'board'),
    crashing: inPlace('  console.log("rows", board.length, board)\n  return board[board.length][0]'),
    crash: /TypeError.*\s+Line 3\s+return board\[board.length\]\[0\]/,
    endless: inPlace('for (;;) console.log("again")'),
    misspelt: 'let a\n\nlet a',
  },
  {
    language: 'Python',
    wrong: BOUNDED.Python.replace('deepcopy(board)', 'board[:]'),
    crashing: method(['print("rows", len(board), board)', 'return board[len(board)][0]']),
    crash: /IndexError.*\s+Line 4\s+return board\[len\(board\)\]\[0\]/,
    endless: method(['while True: print("again")']),
    misspelt: 'a = 1\n\nif a = 1: pass',
  },
])('in $language', ({ language, wrong, crashing, crash, endless, misspelt }) => {
  it('a wrong, a crashing, an endless and then a right solution each get their answer', async () => {
    const page = await open('/check/')
    const diagnosis = await attempt(page, language, wrong)
    expect(diagnosis).toMatch(/^\d+ of \d+ cases pass/)
    expect(await page.locator('life-solve h4').allTextContents()).toEqual(['Cells are overwritten too early'])
    const output = page.getByRole('img', { name: "Your program's output" })
    expect(await output.locator('.wrong').count()).toBeGreaterThan(0)
    expect(await output.locator('span').count()).toBeLessThanOrEqual(6)

    const crashed = await attempt(page, language, crashing)
    expect(crashed).toMatch(crash)
    expect(crashed).toContain('rows 1 [[1]]')
    expect(await page.locator('.faulty-line').textContent()).toContain('return board[')
    expect(await attempt(page, language, misspelt)).toMatch(/SyntaxError.*\s+Line 3/)
    expect(await attempt(page, language, '')).toMatch(/There is no .*gameOfLife/)

    const stopped = await attempt(page, language, endless)
    expect(stopped).toContain('stopped after 5 seconds')
    expect(stopped).toMatch(/again\nagain[\s\S]*the rest is left out/)

    expect(await attempt(page, language, BOUNDED[language])).toMatch(ALL_PASS)
  })
})

it("gives TypeScript's own line, below types that are erased", async () => {
  const page = await open('/check/')
  const types = 'interface Cell {\n  x: number\n}\nenum State {\n  Dead,\n}\n'
  const code = `${types}export function gameOfLife(\n  board: number[][],\n): void {\n  throw new RangeError('<b>' + State.Dead)\n}`
  expect(await attempt(page, 'TypeScript', code)).toMatch(/RangeError: <b>0\s+Line 10/)
  await page.getByRole('button', { name: 'Line 10' }).click()
  await page.keyboard.type('//')
  expect(await codeIn(page)).toContain('\n//  throw')
})

it('runs the kata and the torus, and marks a margin that is not cropped', async () => {
  const page = await open('/check/?edges=infinite')
  expect(await attempt(page, 'Python', KATA)).toMatch(ALL_PASS)
  const uncropped = await attempt(page, 'Python', KATA.replace('range(min(xs),', 'range(min(xs) - 1,'))
  expect(uncropped).toContain('The board is not cropped')
  expect(await page.locator('life-solve .extra').count()).toBeGreaterThan(0)
  const recursive = 'def get_generation(cells, n):\n    return get_generation(cells, n - 1) if n else cells'
  expect(await attempt(page, 'Python', recursive)).toMatch(/RecursionError.*\s+Line 2/)
  await page.getByLabel('Exercise').selectOption('torus')
  expect(await attempt(page, 'TypeScript', TORUS)).toMatch(ALL_PASS)
})

it.each(['in-place', 'infinite-board'])(
  'the article %s has an editor, in which its solutions pass',
  async (article) => {
    const page = await open(`/tutorial/${article}/`, { reducedMotion: 'reduce' })
    for (const language of ['JavaScript', 'TypeScript', 'Python']) {
      await page.getByRole('tab', { name: language }).click()
      const lines = await page.getByRole('tabpanel', { name: language }).locator('.ec-line').allTextContents()
      expect(await attempt(page, language, lines.map((line) => line.trimEnd()).join('\n'))).toMatch(ALL_PASS)
    }
  },
)

it('runs every starter without an error', async () => {
  const page = await open('/check/')
  for (const language of ['JavaScript', 'TypeScript', 'Python']) {
    await page.getByRole('radio', { name: language }).check()
    for (const exercise of ['bounded', 'infinite', 'torus']) {
      await page.getByLabel('Exercise').selectOption(exercise)
      expect(await run(page)).toMatch(/^\d+ of \d+ cases pass\s+The smallest case with a wrong answer/)
    }
  }
})

it("says which of the exercise's terms a solution breaks", async () => {
  const page = await open('/check/')
  const returning = BOUNDED.JavaScript.replace('\n', '\nboard = structuredClone(board)\n').replace(
    /};$/,
    'return board }',
  )
  expect(await attempt(page, 'JavaScript', returning)).toContain(
    'The right board was returned, but the one that was given',
  )
  expect(await attempt(page, 'JavaScript', inPlace('board[0][0] = true'))).toContain(
    'Row 0, column 0 of the answer is true',
  )
  await page.getByLabel('Exercise').selectOption('infinite')
  for (const [body, message] of [
    ['cells[0][0] = 7; return [[]]', 'The input was changed'],
    ['return [[1, 1], [1]]', 'differ in length: 2 for row 0, and 1 for row 1'],
    ['return [1]', 'Row 0 of the answer is 1'],
    ['return [new Array(2)]', 'Row 0, column 0 of the answer is undefined'],
    ['return new Array(1e9)', 'more than 262,144 cells'],
    ['', 'Nothing was returned'],
  ]) {
    expect(await attempt(page, 'JavaScript', `function getGeneration(cells) { ${body} }`)).toContain(message)
  }
})

it('gives the code no network, no storage and no page', async () => {
  const page = await open('/check/', { expected: /Content Security Policy/ })
  const answered = []
  page.context().on('response', (response) => response.url().includes('from-sandbox') && answered.push(response.url()))
  const url = `${ORIGIN}/v1/limits?from-sandbox`
  const javascript = `
    const tell = (name, act) => { try { act(); console.log(name, 'allowed') } catch { console.log(name, 'refused') } }
    tell('request', () => { const r = new XMLHttpRequest(); r.open('GET', '${url}', false); r.send() })
    tell('script', () => importScripts('${ORIGIN}/sandbox/javascript.js?from-sandbox'))
    tell('database', () => indexedDB.open('test'))
    console.log(origin, typeof document, typeof localStorage)
    let fetched = 'pending'
    fetch('${url}', { mode: 'no-cors' }).then(() => { fetched = 'allowed' }, () => { fetched = 'refused' })
    function gameOfLife() { console.log('fetch', fetched) }`
  const printed = await attempt(page, 'JavaScript', javascript)
  expect(printed).toContain('request refused\nscript refused\ndatabase refused\nnull undefined undefined')
  expect(await page.locator('life-solve .all-prints pre').last().textContent()).toBe('fetch refused\n')

  const python = `import js\nprint(js.origin)\nr = js.XMLHttpRequest.new()\nr.open("GET", "${url}", False)\nr.send()`
  expect(await attempt(page, 'Python', python)).toMatch(/NetworkError[\s\S]*Line 5[\s\S]*\nnull/)
  expect(answered).toEqual([])
})

it('loads no language until Run, and leaves the page its strict policy', async () => {
  const page = await open('/check/')
  await editorOf(page)
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  expect(loaded.filter((name) => /sandbox|pyodide|python/.test(name))).toEqual([])
  for (const path of ['/check/', '/sandbox/python.js']) {
    const policy = (await fetch(ORIGIN + path)).headers.get('Content-Security-Policy')
    expect(policy).toMatch(/script-src 'self' 'wasm-unsafe-eval'( 'sha256-[^']+')+;/)
  }
})

it('keeps the code of each exercise and language over a reload, Back and "Start over"', async () => {
  const page = await open('/check/')
  await write(page, 'JavaScript', '// one')
  await write(page, 'Python', '# two')
  await page.getByLabel('Exercise').selectOption('infinite')
  expect(await codeIn(page)).toContain('def get_generation(')
  await write(page, 'Python', '# three')
  await page.reload()
  expect(await codeIn(page)).toBe('# three')
  await page.goto('/gallery/')
  await page.goBack()
  expect(await codeIn(page)).toBe('# three')
  await page.getByLabel('Exercise').selectOption('bounded')
  expect(await codeIn(page)).toBe('# two')
  await page.getByRole('radio', { name: 'JavaScript' }).check()
  await page.getByRole('button', { name: 'Start over' }).click()
  expect(await codeIn(page)).toContain('var gameOfLife = function(board)')
  await page.getByRole('button', { name: 'Bring my code back' }).click()
  expect(await codeIn(page)).toBe('// one')
})

it('opens code that was stored in version 1', async () => {
  const localStorage = [
    { name: 'edgelife.solve.v1.language', value: 'python' },
    { name: 'edgelife.solve.v1.code.torus.python', value: '# kept\nx = "é"' },
  ]
  const page = await open('/check/?edges=wrap', {
    storageState: { cookies: [], origins: [{ origin: ORIGIN, localStorage }] },
  })
  expect(await codeIn(page)).toBe('# kept\nx = "é"')
})

it('says when the connection is lost, and does what it can without one', async () => {
  const page = await open('/check/', { expected: /ERR_INTERNET_DISCONNECTED/ })
  await editorOf(page)
  await page.context().setOffline(true)
  expect(await run(page)).toMatch(/^Your code was not run.*Check your connection/)
  await page.context().setOffline(false)
  expect(await attempt(page, 'JavaScript', BOUNDED.JavaScript)).toMatch(ALL_PASS)
  await page.context().setOffline(true)
  expect(await attempt(page, 'JavaScript', inPlace(''))).toMatch(/should be 0[\s\S]*Check your connection/)
})

it('works in a plain text area if the editor cannot be loaded', async () => {
  const page = await open('/404', { expected: /ERR_FAILED/ })
  await page.route('**/code-mirror*', (route) => route.abort())
  await page.goto('/check/')
  await page.getByLabel('Your code').fill(BOUNDED.JavaScript)
  expect(await run(page)).toMatch(ALL_PASS)
  expect(await page.locator('.cm-editor').count()).toBe(0)
})

it('can be used by keyboard alone, and stopped', async () => {
  const page = await open('/check/')
  const starter = await codeIn(page)
  const focused = () => page.evaluate(() => document.activeElement.textContent)
  await page.getByRole('radio', { name: 'JavaScript' }).focus()
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key)
  expect([await focused(), await codeIn(page)]).toEqual(['Run', starter])

  for (const key of ['Shift+Tab', 'ControlOrMeta+a']) await page.keyboard.press(key)
  await page.keyboard.type('for (;;);')
  await page.keyboard.press('Tab')
  expect(await codeIn(page)).toBe('  for (;;);')
  for (const key of ['ControlOrMeta+Enter', 'Escape', 'Tab']) await page.keyboard.press(key)
  expect(await focused()).toBe('Stop')
  const status = () => page.locator('life-solve .status').textContent()
  await eventually(status).toBe('Running your code…')
  await page.keyboard.press('Enter')
  expect(await status()).toBe('Stopped.')
  expect(await attempt(page, 'JavaScript', BOUNDED.JavaScript)).toMatch(ALL_PASS)
})

it.each(['light', 'dark'])('shows accessible results that fit a phone, in the %s theme', async (colorScheme) => {
  const page = await open('/check/', { colorScheme, viewport: { width: 360, height: 700 }, hasTouch: true })
  await attempt(page, 'JavaScript', inPlace('console.log("x".repeat(200))\nif (board.length > 3) throw Error("long")'))
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include('life-solve').analyze()
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([])
  expect(await page.locator('html').evaluate(({ scrollWidth }) => scrollWidth)).toBe(360)
})

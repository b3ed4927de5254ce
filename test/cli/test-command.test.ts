/** `edgelife test`, with solutions that need only Node. The other languages are in test/solutions/. */

import { once } from 'node:events'
import { describe, expect, it } from 'vitest'
import { exerciseCases } from '../../worker/library.ts'
import { files, makeFolder, readText, shell, start, write } from './support.ts'

const stepWith = (cellAt) => `const step = (b) => b.map((row, y) => row.map((cell, x) => {
  let n = 0; for (const j of [-1, 0, 1]) for (const i of [-1, 0, 1]) if (i || j) n += ${cellAt}
  return Number(n === 3 || (n === 2 && cell === 1)) }))
`
const STEP = stepWith('b[y + j]?.[x + i] ?? 0')
const WRAPPING_STEP = stepWith('b.at((y + j) % b.length).at((x + i) % row.length)')

/** What comes first is on line 5. */
const inPlace = (first = '', step = STEP) => `${step}var gameOfLife = function (board) {
  ${first}
  step(board).forEach((row, y) => { board[y] = row })
}`

const program = (print, step = STEP) => `${step}
const [[, , generations], ...rows] = require('fs').readFileSync(0, 'utf8').trim().split('\\n').map((line) => line.split(' ').map(Number))
let board = rows
for (let i = 0; i < generations; i++) board = step(board)
${print}`

const CASES = exerciseCases('bounded', { count: 0 })
const IF_ONE_CELL = 'if (board.flat().length === 1)'
const statusesIfOneCell = (status) => CASES.map(({ board }) => (board.flat().length === 1 ? status : 'passed'))
const statusesOf = ({ cases }) => cases.map(({ status }) => status)
const causesOf = ({ diagnosis }) => diagnosis.causes.map(({ id }) => id)

function reportOf(args, seconds = 60) {
  const { status, stdout, stderr } = shell(`edgelife test --count 0 --json --timeout ${seconds} ${args}`)
  expect(stderr).toBe('')
  const report = JSON.parse(stdout)
  expect(status).toBe(report.correct ? 0 : 1)
  return report
}

function test(source, { name = 'life.js', exercise = '', seconds = 60 } = {}) {
  write(name, source)
  return reportOf(`${exercise} ${name}`, seconds)
}

/** A process that has ended may stay in the table until it is collected. */
function isRunning(pid) {
  const { stdout, stderr } = shell(`ps -o stat= -p ${pid}`)
  expect(stderr).toBe('')
  return /^[^Z]/.test(stdout.trim())
}

describe('a file', () => {
  it.each([
    [
      'life.js',
      `// Not getGeneration(cells).\n${inPlace('undeclared = console.log("[[1]]"); process.stdout.write("{")')}`,
    ],
    ['life.mjs', `import assert from 'node:assert'\n${inPlace('assert(board)').replace('var', 'export const')}`],
    ['life.cjs', `${inPlace()}\nmodule.exports = { gameOfLife }\nsetInterval(() => {}, 1000)`],
    ['life.ts', `enum Cell { Dead }\n${inPlace('const dead: Cell = Cell.Dead')}`],
  ])('%s passes', (name, source) => {
    expect(test(source, { name })).toMatchObject({ exercise: 'bounded', correct: true, passed: CASES.length })
  })

  it('is told its mistake, on the smallest board that shows it', () => {
    const report = test(inPlace('', WRAPPING_STEP))
    expect(causesOf(report)).toEqual(['wraps-edges'])
    const wrong = CASES.filter((_, index) => report.cases[index].status === 'wrong')
    expect(report.failure.board.flat().length).toBe(Math.min(...wrong.map(({ board }) => board.flat().length)))
    expect(report.failure.expected).toEqual(CASES[report.diagnosis.case].expected)
    const { stdout } = shell('edgelife test life.js --count 0 --timeout 60')
    const [{ x, y, actual }] = report.diagnosis.differences
    expect(stdout).toContain(`* Row ${y}, column ${x} is ${actual}, not ${1 - actual}.`)
    expect(stdout).toMatch(/Given +Expected +Yours\n.*wraps-edges: /s)
  })

  it('solves the torus when that is named', () => {
    const source = `${WRAPPING_STEP}const getGeneration = (cells, n) => (n ? getGeneration(step(cells), n - 1) : cells)`
    expect(test(source, { exercise: 'torus' }).correct).toBe(true)
    expect(test(source)).toMatchObject({ exercise: 'infinite', correct: false })
  })

  it.each([
    ['board[9][0] = 1', "TypeError: Cannot set properties of undefined (setting '0') (line 5)"],
    ['throw "no"', "It threw 'no'"],
    ['process.exit(0)', 'It ended the process with exit status 0.'],
    ['process.kill(process.pid, "SIGKILL")', 'It ended the process with signal SIGKILL.'],
  ])('%s is a crash of that case alone', (body, detail) => {
    const report = test(inPlace(`${IF_ONE_CELL} ${body}`), { name: 'life.ts' })
    expect(statusesOf(report)).toEqual(statusesIfOneCell('crashed'))
    expect(report.cases[report.failure.case].detail).toBe(detail)
  })

  it('is stopped in an endless loop that prints, and the other cases run', () => {
    const report = test(inPlace(`${IF_ONE_CELL} for (;;) console.log('again')`), { seconds: 3 })
    expect(statusesOf(report)).toEqual(statusesIfOneCell('timed-out'))
    expect(report.failure.printed).toContain('again\n')
    expect(report.failure.printed.length).toBeLessThanOrEqual(2000)
  })

  it('gets less time once it has shown that it never ends', () => {
    const { cases } = test(inPlace('for (;;);'), { seconds: 0.5 })
    expect(cases.map(({ detail }) => detail)).toEqual(CASES.map((_, i) => `No answer within ${i < 3 ? 0.5 : 0.05} s.`))
  })

  it('is told that a returned board had to be changed in place, and of any mistake in it', () => {
    const report = test(`${STEP}const gameOfLife = step`)
    const isStill = ({ board, expected }) => `${board}` === `${expected}`
    expect(statusesOf(report)).toEqual(CASES.map((one) => (isStill(one) ? 'passed' : 'returned-board')))
    expect(report.diagnosis).toBeUndefined()
    expect(causesOf(test(`${WRAPPING_STEP}const gameOfLife = step`))).toEqual(['wraps-edges'])
  })

  it.each([
    ['cells.push([]); return [[]]', 'changed-input', 'have to be left alone'],
    ['', 'not-a-board', 'Nothing was returned'],
    ['return "..."', 'not-a-board', "The answer is '...', not an array of rows."],
    ['return [[1], [1, 0]]', 'not-a-board', '1 for row 0, and 2 for row 1'],
    ['return [[1, NaN]]', 'not-a-board', 'Row 0, column 1 of the answer is NaN'],
    ['return [Array(2)]', 'not-a-board', 'Row 0, column 0 of the answer is undefined'],
    ['return [[true]]', 'not-a-board', 'is true, not 0 or 1'],
    ['const a = []; a.push(a); return a', 'not-a-board', 'Row 0, column 0 of the answer is an array'],
  ])('the kata with { %s } is %s', (body, status, words) => {
    const { cases } = test(`function getGeneration(cells) { ${body} }`)
    expect(cases[0]).toMatchObject({ status, detail: expect.stringContaining(words) })
  })

  it('fails, and is not refused, with answers too large to check', () => {
    for (const side of [250, 600]) {
      const report = test(`const getGeneration = () => Array(${side}).fill(Array(${side}).fill(0))`)
      expect(report.passed).toBe(0)
      expect(report.diagnosis?.wrongSize.actual.width).toBe(side === 250 ? 250 : undefined)
    }
  })

  it.each([
    ['life.js', 'function gameOfLife(board) {\n  if (board) {\n}', /^SyntaxError: .*\(line 3\)$/],
    ['life.ts', 'function gameOfLife(board) {\n  let x: = 1\n}', /^SyntaxError: .*\(line 2\)$/],
    ['life.js', 'function gameOfLife() {}\nmissing()', /^ReferenceError: missing is not defined \(line 2\)$/],
    ['life.js', 'function gameOfLife() {}\nprocess.exit(0)', /exit status 0, before its function was called/],
  ])('%s that does not load says why: %j', (name, source, why) => {
    expect(test(source, { name })).toMatchObject({ correct: false, passed: 0, unusable: expect.stringMatching(why) })
  })

  it('cannot drive the terminal', () => {
    write('life.js', inPlace('console.log("\\x1b[2J"); throw Error("\\x1b[2J")'))
    expect(shell('edgelife test life.js --timeout 60').stdout).toMatch(/^[^\p{Cc}]*(?:\n[^\p{Cc}]*)*$/u)
  })
})

describe('a command', () => {
  const run = (source, exercise = 'bounded') => {
    write('life.cjs', source)
    return reportOf(`${exercise} -- node life.cjs --json`)
  }

  it('may print its board in any form, after notes of its own', () => {
    const print = `console.error('a note'); console.log('[9] of 10 done\\n\\nGeneration 1:')
      console.log(board.map((row) => row.map((cell) => '.#'[cell]).join('')).join('\\n'))`
    expect(run(program(print))).toMatchObject({ source: 'node life.cjs --json', correct: true })
  })

  it('is given the generations', () => {
    expect(run(program('console.log(JSON.stringify(board))', WRAPPING_STEP), 'torus').correct).toBe(true)
  })

  it('is diagnosed', () => {
    expect(causesOf(run(program('console.log(JSON.stringify(board))', WRAPPING_STEP)))).toEqual(['wraps-edges'])
  })

  it.each([
    ['echo why >&2; exit 3', 'crashed', 'exit status 3'],
    ['true', 'not-a-board', 'Nothing was printed'],
    ['echo None', 'not-a-board', 'missing return'],
  ])('sh -c "%s" is %s', (line, status, words) => {
    const { cases } = reportOf(`bounded -- sh -c '${line}'`)
    expect(cases).toEqual(CASES.map(({ name }) => ({ name, status, detail: expect.stringContaining(words) })))
  })

  it('may print nothing for a board with no cells', () => {
    const expected = exerciseCases('infinite', { count: 0 }).map((one) => (one.expected[0].length ? 'wrong' : 'passed'))
    expect(statusesOf(reportOf('infinite -- true'))).toEqual(expected)
  })

  it.each([
    ['ends', 'exit', 60],
    ['times out', 'wait', 0.5],
  ])('leaves no child behind when it %s', async (_, last, seconds) => {
    reportOf(`bounded -- sh -c 'sleep 300 & echo $! >> pids; ${last}'`, seconds)
    await expect.poll(() => readText('pids').trim().split('\n').filter(isRunning), { timeout: 30_000 }).toEqual([])
  })
})

it.each(['SIGINT', 'SIGTERM'])('%s leaves no child and no folder behind', async (signal) => {
  write('life.js', inPlace("require('fs').writeFileSync(process.env.OUT, String(process.pid)); for (;;);"))
  const child = start('bash', '-c', 'TMPDIR=$PWD OUT=$PWD/pid exec edgelife test life.js --timeout 100')
  await expect.poll(() => readText('pid'), { timeout: 60_000 }).toMatch(/^\d+$/)
  child.kill(signal)
  expect(await once(child, 'exit')).toEqual([signal === 'SIGINT' ? 130 : 143, null])
  await expect.poll(() => isRunning(readText('pid')), { timeout: 30_000 }).toBe(false)
  expect(files()).toEqual(['life.js', 'pid'])
})

it('several files make one table, and one that cannot be tested stops no other', () => {
  write('a.js', inPlace())
  write('b.js', 'nothing()')
  write('c.js', inPlace('', WRAPPING_STEP))
  const run = (args) => shell(`edgelife test --count 0 --timeout 60 ${args}`)
  const { status, stdout } = run('a.js b.js c.js')
  expect(status).toBe(2)
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^source +exercise +result +passed +total +mistakes +notes$/),
    expect.stringMatching(/^a\.js +bounded +pass +(\d+) +\1$/),
    expect.stringMatching(/^b\.js +not run +b\.js has no function/),
    expect.stringMatching(/^c\.js +bounded +fail .* wraps-edges +\d+ wrong$/),
  ])
  expect([run('a.js a.js').status, run('c.js a.js -o marks.csv').status]).toEqual([0, 1])
  expect(readText('marks.csv')).toContain(`\na.js,bounded,pass,${CASES.length},${CASES.length},,\n`)
  const lines = run('a.js b.js c.js --json').stdout.trim().split('\n')
  expect(lines.map((line) => JSON.parse(line).correct)).toEqual([true, false, false])
})

it.each([
  ['missing.py', 'Cannot read missing.py: no such file'],
  ['class', 'it is a directory'],
  ['life.rb', 'edgelife test bounded -- COMMAND'],
  ['infinite life.js', 'The infinite exercise needs function getGeneration(cells, generations)'],
  ['bounded', 'Give a file to test, or a command'],
  ['-- node life.js', 'Give bounded, infinite or torus before --'],
  ['bounded --', 'a command after it'],
  ['bounded -- no-such-program', 'Cannot run no-such-program: no such file'],
  ['bounded -- ./life.rb', 'Cannot run ./life.rb: permission denied'],
  ['life.js --timeout 0', '--timeout is "0"'],
  ['life.js life.js --count 5000', '--count is'],
])('test %s is refused in one line', (args, words) => {
  makeFolder('class')
  for (const name of ['life.js', 'life.rb']) write(name, inPlace())
  const { status, stdout, stderr } = shell(`edgelife test ${args}`)
  expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2])
  expect(stderr).toContain(words)
})

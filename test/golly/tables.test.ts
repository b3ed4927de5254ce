/** Rules beside Golly's: its files, its reading of tables, and its reading of our spellings. */

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { Budget, INFINITE } from '../../worker/life/index.ts'
import { parseRule, parseRuleFile } from '../../worker/rules/index.ts'
import { TABLE_NEIGHBOURHOODS } from '../../worker/rules/tables/matchers.ts'
import { seededRandom } from '../support/cells.ts'
import { tableOf } from '../support/rule-files.ts'
import { referenceStates, stateSoup } from '../support/states.ts'

const RULES = '/usr/share/golly/Rules'
const textOf = (name) => readFileSync(join(RULES, name), 'utf8')
const compile = (text) => parseRuleFile(text, new Budget())

const folder = mkdtempSync(join(tmpdir(), 'edgelife-tables-'))
afterAll(() => rmSync(folder, { recursive: true }))

/** A row of text for each row of the cells' box, without the dead cells at its end. */
function rowsOf(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])))
  const rows = []
  for (const [x, y, state] of cells) rows[y - top] = (rows[y - top] ?? '').padEnd(x - left, '.') + '.ABCDEFGH'[state]
  return Array.from(rows, (row) => row ?? '')
}

/** The rule as Golly spells it, and the rows a generation on. */
function stepInGolly(cells, rule, algorithm) {
  const [input, output] = [join(folder, 'in.rle'), join(folder, 'out.rle')]
  writeFileSync(input, `x = 0, y = 0, rule = ${rule}\n${rowsOf(cells).join('$\n')}!\n`)
  rmSync(output, { force: true })
  execFileSync('bgolly', ['-q', '-q', '-a', algorithm, '-s', `${folder}/`, '-m', '1', '-o', output, input], {
    stdio: 'pipe',
  })
  const [header, ...body] = readFileSync(output, 'latin1').split('\n')
  const runs = body.join('').replace(/(\d+)(.)/g, (_, count, symbol) => symbol.repeat(count))
  return [header.split('rule = ')[1], runs.replaceAll('b', '.').replaceAll('o', 'A').replace('!', '').split('$')]
}

const step = (cells, rule) => rowsOf(referenceStates(cells, rule, INFINITE, 1))

it.each(['WireWorld', 'LifeHistory'])("the built-in %s is Golly's file, colours included", (name) => {
  const [ours, theirs] = [parseRule(name, { history: true }).rule, compile(textOf(`${name}.rule`))]
  // Equal functions give equal trees, so this compares every neighbourhood.
  expect([ours.name, ours.tree]).toEqual([theirs.name, theirs.tree])
  expect(ours.colours.slice(1)).toEqual(theirs.colours.slice(1))
})

it("compiles each of Golly's files, and a table to the tree that stands beside it", () => {
  const texts = readdirSync(RULES)
    .filter((name) => name.endsWith('.rule'))
    .map(textOf)
  const withBoth = texts.filter((text) => /^@TABLE/m.test(text) && /^@TREE/m.test(text))
  expect([texts.map(compile).length > 40, withBoth.length > 4]).toEqual([true, true])
  for (const text of withBoth) expect(compile(text).tree).toEqual(compile(text.replace(/^@TABLE/m, '@OTHER')).tree)
})

/** Mostly variables, so that much matches. Some are bound, and their names and states are out of order. */
function randomTable(neighbourhood, symmetry, seed) {
  const random = seededRandom(seed)
  const pick = (choices) => choices[Math.floor(random() * choices.length)]
  const { length } = TABLE_NEIGHBOURHOODS[neighbourhood].ring
  const free = Array.from({ length }, (_, i) => `f${i}`)
  const variables = free.map((name) => `var ${name}={${pick(['0,1,2,3', '0,1,2,3', '0,1', '3,0,2', '0,1,2'])}}`)
  const transitions = Array.from({ length: 12 }, () => {
    const inputs = [pick([0, 1, 2, 3, 'z']), ...free]
    for (const word of [pick([1, 2, 3]), 'z', 'B', 'B', 0].slice(0, length)) {
      if (random() < 0.7) inputs[1 + Math.floor(random() * length)] = word
    }
    // Empty space must stay empty.
    if (inputs[0] === 0 && !inputs.includes('z')) inputs[1] = 1
    return [...inputs, pick([0, 1, 2, 3, ...inputs.filter((word) => word === 'z' || word === 'B')])]
  })
  return tableOf(4, neighbourhood, symmetry, ['var z={2,1,3}', 'var B={1,0,2}', ...variables, ...transitions])
}

const SYMMETRIES = Object.entries(TABLE_NEIGHBOURHOODS).flatMap(([name, { symmetries }]) =>
  symmetries.map((symmetry) => [name, symmetry]),
)

it.each(SYMMETRIES)('random tables step as in Golly: %s, %s', (neighbourhood, symmetry) => {
  for (let seed = 1; seed <= 3; seed++) {
    const text = randomTable(neighbourhood, symmetry, seed * 100 + symmetry.length)
    writeFileSync(join(folder, 'Made.rule'), text)
    const cells = stateSoup(40, 40, 4, seed, 0.6)
    const ours = step(cells, compile(text))
    expect(ours).not.toEqual(rowsOf(cells))
    expect(ours, text).toEqual(stepInGolly(cells, 'Made', 'RuleLoader')[1])
  }
})

it.each([
  ...['B2/S345/C4', 'g5b2s34h', 'B13/S12V/3', 'B2i3/S23-a/6', 'MAPAAD//w==/3'].map((text) => [text, 'Generations']),
  ...['R2,C3,S5-9,B6-8,NN', '2,9,12,9,16', 'R3,C2,S,B9-36,NC', 'R2,C4,S3-24,B'].map((text) => [
    text,
    'Larger than Life',
  ]),
  ['Rule 110', 'QuickLife'],
])('Golly reads our name for %s, and means the same by it', (text, algorithm) => {
  const { rule } = parseRule(text)
  const cells = stateSoup(20, 20, rule.states, 1)
  expect(stepInGolly(cells, rule.name, algorithm)).toEqual([rule.name, step(cells, rule)])
})

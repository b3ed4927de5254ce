/** Reading and writing, against Golly's own command-line program and its sample patterns. */

import { existsSync, readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { decode } from '../../worker/formats/index.ts'
import { Budget, fillsEmptySpace, INFINITE, isLifeLike, MIB } from '../../worker/life/index.ts'
import { parseGrid, parseRule, parseRuleFile } from '../../worker/rules/index.ts'
import { open, refusalOf, universeOf, written } from '../formats/texts.ts'
import { cellsOf, moved, seededRandom, soup } from '../support/cells.ts'
import { SAMPLES, samplePath } from '../support/samples.ts'
import { fromStates, stateSoup } from '../support/states.ts'
import { canonical, savedByGolly, throughGolly } from './bgolly.ts'

const NOTES = { name: 'Soup', author: 'Zoë', comments: ['OO*o', 'Rule: B2/S', 'x = 1, y = 1\n3o!'] }

const UNIVERSES = [
  ['near the origin', universeOf(moved(soup(90, 40, 1), -17, 5))],
  ['far off', universeOf(moved(soup(30, 30, 2), 999_999_000, -999_999_000), { generation: 10n ** 30n })],
  ...['B36/S23', 'B2-a/S12', 'B2/S34H', 'B13/S012V', 'MAPAAD//w'].map((text) => [
    text,
    universeOf(soup(20, 20, 3), { rule: parseRule(text).rule, generation: 7n }),
  ]),
  ...['P31,20', 'T30+7,21', 'T30,21-4', 'K30*+1,21', 'K31,20*', 'C30,20', 'S25'].map((text) => {
    const grid = parseGrid(text)
    return [text, universeOf(moved(soup(grid.width - 3, grid.height - 1, 4), 3, 0), { grid })]
  }),
]

describe.each(UNIVERSES)('Golly opens what we write: %s', (_, universe) => {
  it.each(['rle', 'macrocell'])('%s, with its rule, grid, place and generation', (format) => {
    const saved = throughGolly(written(universe, format, { notes: NOTES }), universe.generation)
    expect(canonical(open(saved))).toBe(canonical(universe))
  })

  it('life106, with its rule, grid and place', () => {
    expect(canonical(open(throughGolly(written(universe, 'life106'))))).toBe(canonical({ ...universe, generation: 0n }))
  })

  it('plaintext, with its shape', () => {
    const { x, y } = universe.pattern.bounds
    const saved = throughGolly(written(universe, 'plaintext', { notes: NOTES }))
    expect(cellsOf(open(saved).pattern)).toEqual(cellsOf(universe.pattern.translate(-x, -y)))
  })
})

describe('rules mean what they mean to Golly', () => {
  const random = seededRandom(5)
  const some = (items) => [...items].filter(() => random() < 0.5).join('')
  const LETTERS = ['ce', 'aceikn', 'aceijknqry', 'aceijknqrtwyz', 'aceijknqry', 'aceikn', 'ce']
  const hensel = () => LETTERS.map((letters, i) => `${i + 1}${some(letters)}`).join('')
  const map = (bytes) => {
    const table = Buffer.from(Array.from({ length: bytes }, (_, i) => Math.floor(random() * (i === 0 ? 128 : 256))))
    return `MAP${table.toString('base64').replace(/=+$/, '')}`
  }
  const rules = [
    ...Array.from({ length: 12 }, () => `B${hensel()}/S${hensel()}`),
    ...['B246/S035H', 'B14/S023V', '125/36', map(64), map(4)],
  ]

  rules.push(parseRule(map(16)).rule.name)

  /** Every neighbourhood, each far enough from the next. */
  const everyNeighbourhood = Array.from({ length: 512 }, (_, neighbourhood) =>
    Array.from({ length: 9 }, (_, i) => i)
      .filter((i) => neighbourhood & (256 >> i))
      .map((i) => [neighbourhood * 5 + (i % 3) - 1, Math.floor(i / 3) - 1]),
  ).flat()

  it.each(rules)('%s', (text) => {
    const { rule } = parseRule(text)
    const saved = throughGolly(written(universeOf(everyNeighbourhood, { rule: { name: text, states: 2 } }), 'rle'), 1n)
    const centres = cellsOf(open(saved).pattern).flatMap(([x, y]) => (y === 0 && x % 5 === 0 ? [x / 5] : []))
    expect(centres).toEqual([...rule.table.keys()].filter((neighbourhood) => rule.table[neighbourhood]))
    expect(saved).toContain(`#R ${rule.name}\n`)
  })
})

function ruleFileOf(name) {
  const path = `/usr/share/golly/Rules/${name}.rule`
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined
}

const ALGORITHMS = { generations: 'Generations', 'larger-than-life': 'Larger than Life', tree: 'RuleLoader' }

/** Golly's own engine for Larger than Life has no macrocell, and its RLE no position. */
function shapeOf({ pattern }) {
  const { x = 0n, y = 0n } = pattern.bounds ?? {}
  return canonical({ ...universeOf([], { rule: parseRule('/2/256').rule }), pattern: pattern.translate(-x, -y) })
}

describe('Golly opens the states that we write', () => {
  const cells = (states) => stateSoup(40, 19, states, 6).map(([x, y, state]) => [x + 3, y + 1, state])
  const withRule = ({ rule, grid = INFINITE }) => ({
    pattern: fromStates(cells(rule.states)),
    rule,
    grid,
    generation: 9n,
  })
  const tableOf = (name) => ({ rule: parseRuleFile(ruleFileOf(name), new Budget()) })

  describe.each([
    ...['345/2/4', '2/13/256:K50*,21', '/2/3:T0,21', 'WireWorld:P45,0', 'B3/S23:T0,20'].map((text) => [
      text,
      parseRule(text),
    ]),
    ['LifeHistory', parseRule('LifeHistory', { history: true })],
    ['a table', tableOf('Langtons-Loops')],
    ['a table of two states', tableOf('Banks-I')],
  ])('%s', (_, setting) => {
    it.each(['rle', 'macrocell'])('as %s', (format) => {
      const universe = withRule(setting)
      const algorithm = ALGORITHMS[universe.rule.class] ?? 'HashLife'
      const saved = throughGolly(written(universe, format, { notes: NOTES }), universe.generation, { algorithm })
      const options = { ruleFile: universe.rule.file, history: universe.rule.name === 'LifeHistory' }
      expect(canonical(open(saved, options))).toBe(canonical(universe))
    })
  })

  it('Larger than Life, as RLE', () => {
    const universe = withRule(parseRule('R2,C30,M1,S6..12,B6..9,NM:T50,30'))
    const saved = throughGolly(written(universe, 'rle'), 9n, { algorithm: 'Larger than Life', as: 'rle' })
    expect([open(saved).rule.name, shapeOf(open(saved))]).toEqual([universe.rule.name, shapeOf(universe)])
  })
})

describe("Golly's samples", () => {
  const names = [...SAMPLES.keys()].filter((name) => /\.(rle|lif|mcl?)(\.gz)?$/.test(name))

  /** Golly has an engine of its own for these, and no rule file. */
  const VON_NEUMANN = /^(JvN29|Nobili32|Hutton32)$/

  const ruleNameIn = (path) =>
    /(?:rule = |^#R |^#GOLLY )([^\s:]+)/m.exec(
      Buffer.from(decode(readFileSync(path), 16 * MIB, new Budget())).toString('latin1'),
    )?.[1] ?? ''

  it('are there', () => expect(names.length).toBeGreaterThan(300))

  it.each(names)("%s is read as Golly reads it, or refused as one of von Neumann's family", (name) => {
    const path = samplePath(name)
    const ruleName = ruleNameIn(path)
    if (VON_NEUMANN.test(ruleName)) {
      const refusal = { code: 'unsupported-rule', message: expect.stringContaining('von Neumann') }
      expect(refusalOf(() => open(readFileSync(path)))).toMatchObject(refusal)
      return
    }
    const options = { ruleFile: /^Life(History)?$/.test(ruleName) ? undefined : ruleFileOf(ruleName) }
    const universe = open(readFileSync(path), options)
    const { rule, generation } = universe
    const needsQuickLife =
      isLifeLike(rule) && !name.endsWith('.mc') && (fillsEmptySpace(rule) || rule.name.startsWith('W'))
    const algorithm =
      ruleName === 'LifeHistory' ? 'RuleLoader' : needsQuickLife ? 'QuickLife' : (ALGORITHMS[rule.class] ?? 'HashLife')
    const hasMacrocell = !needsQuickLife && rule.class !== 'larger-than-life'
    const saved = open(savedByGolly(path, generation, { algorithm, as: hasMacrocell ? 'mc' : 'rle' }), {
      ...options,
      ...(!hasMacrocell && { edges: 'infinite' }),
    })
    const compared = hasMacrocell ? canonical : shapeOf
    expect(compared(saved)).toBe(compared(universe))
  })
})

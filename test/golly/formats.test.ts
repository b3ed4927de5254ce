/** Reading and writing, against Golly's own command-line program and its sample patterns. */

import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { EdgelifeError } from '../../worker/life/index.ts'
import { parseGrid, parseRule } from '../../worker/rules/index.ts'
import { open, universeOf, written } from '../formats/texts.ts'
import { cellsOf, moved, seededRandom, soup } from '../support/cells.ts'
import { SAMPLES, samplePath } from '../support/samples.ts'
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
    const saved = throughGolly(written(universeOf(everyNeighbourhood, { rule: { name: text } }), 'rle'), 1n)
    const centres = cellsOf(open(saved).pattern).flatMap(([x, y]) => (y === 0 && x % 5 === 0 ? [x / 5] : []))
    expect(centres).toEqual([...rule.table.keys()].filter((neighbourhood) => rule.table[neighbourhood]))
    expect(saved).toContain(`#R ${rule.name}\n`)
  })
})

describe("Golly's samples", () => {
  const names = [...SAMPLES.keys()].filter((name) => /\.(rle|lif|mcl?)(\.gz)?$/.test(name))

  /** The folders of other families, a one-dimensional rule and an infinite tube. */
  const OTHER_FAMILIES =
    /^(Generations|Larger-than-Life|Loops|Margolus|Other-Rules|Patersons-Worms|Self-Rep|Turmites|WireWorld)\/|wolfram22|pulsars-in-tube/

  it('are there', () => expect(names.length).toBeGreaterThan(300))

  it.each(names)('%s is read as Golly reads it, or refused as another family', (name) => {
    const path = samplePath(name)
    let universe: ReturnType<typeof open>
    try {
      universe = open(readFileSync(path))
    } catch (error) {
      if (!(error instanceof EdgelifeError && (OTHER_FAMILIES.test(name) || error.message.includes('B0 rule'))))
        throw error
      expect(error.code).toBe('unsupported-rule')
      return
    }
    const algorithm = readFileSync(path, 'latin1').includes('rule = LifeHistory') ? 'RuleLoader' : 'HashLife'
    expect(canonical(open(savedByGolly(path, universe.generation, { algorithm })))).toBe(canonical(universe))
  })
})

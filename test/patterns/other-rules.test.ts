import { createHash } from 'node:crypto'
import { analyze, evolve, getPattern, listPatterns, readUniverse } from 'edgelife'
import { expect, it } from 'vitest'
import { OTHER_RULES } from '../../worker/patterns/entries/other-rules.ts'
import { referenceStates, statesOf } from '../support/states.ts'

const universeOf = (name) => readUniverse({ pattern: name })

it.each(OTHER_RULES)('$name brings its rule, and is a $kind', (entry) => {
  const { name, aliases, kind, period } = entry
  for (const each of [name, ...aliases]) expect(getPattern(each)).toEqual(entry)
  const universe = universeOf(name)
  const { pattern, rule, grid } = universe
  expect([rule.name, pattern.bounds.x, pattern.bounds.y]).toEqual([entry.rule, 0n, 0n])
  if (kind === 'growing') {
    expect(evolve(universe, 200).pattern.bounds).toMatchObject({ width: 401n, height: 201n })
    return
  }
  const analysis = analyze(universe)
  expect(analysis).toMatchObject({ kind, period: BigInt(period) })
  const { x, y } = analysis.displacement
  expect(referenceStates(statesOf(pattern), rule, grid, period)).toEqual(statesOf(pattern.translate(x, y)))
})

it('only the upper of the two diodes lets electrons through', () => {
  const cells = Array.from({ length: 10 }, (_, time) => statesOf(evolve(universeOf('wireworld-diode'), time).pattern))
  expect(cells.flat().filter(([x, , state]) => x === 20 && state === 1)).toEqual([[20, 1, 1]])
})

it('lists them only when asked, since their cells are not Life', () => {
  const withRules = (options) => listPatterns('', options).filter(({ rule }) => rule)
  expect([withRules(), withRules({ allRules: true })]).toEqual([[], OTHER_RULES])
  expect(listPatterns('diode', { allRules: true })[0].name).toBe('wireworld-diode')
})

it('takes no name from a pattern of Life', () => {
  for (const entry of listPatterns())
    for (const name of [entry.name, ...entry.aliases]) expect(getPattern(name).rule).toBeUndefined()
})

// Only a new entry may change the digest.
it('keeps their phases and places for good', () => {
  const released = OTHER_RULES.map(({ name, rle }) => `${name} ${rle}`).sort()
  expect(createHash('sha256').update(released.join('\n')).digest('hex').slice(0, 16)).toBe('2c130fddf9a379ff')
})

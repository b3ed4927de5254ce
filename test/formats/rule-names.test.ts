import { expect, it } from 'vitest'
import { readUniverse } from '../../worker/library.ts'
import { ALL_NAMED_RULES } from '../../worker/rules/names.ts'
import { parseRule } from '../../worker/rules/notation.ts'

it.each([
  ['LeapLife', 'B2n3/S23-q'],
  ['leap life', 'B2n3/S23-q'],
  ['LeapLifeHistory', 'B2n3/S23-q'],
  ['Persian Rug', 'B234/S'],
  ['maze-with-mice', 'B37/S12345'],
  ['Vote 4/5', 'B4678/S35678'],
  ['Hexagonal Life', 'B2/S34H'],
])('reads %s as %s', (name, rule) => expect(parseRule(name).rule.name).toBe(rule))

it("reads every name in a file's header as the rule that it stands for", () => {
  for (const [name, rule] of Object.entries(ALL_NAMED_RULES)) {
    const universe = readUniverse({ pattern: `x = 1, y = 1, rule = ${name}:T8,8\no!` })
    expect(universe.rule, name).toEqual(parseRule(rule).rule)
  }
})

import { describe, expect, it } from 'vitest'
import { Budget } from '../../worker/life/index.ts'
import { coloursOf, MAX_RULE_FILE_LENGTH, parseRuleFile } from '../../worker/rules/index.ts'
import { refusalOf } from '../formats/texts.ts'
import { seededRandom } from '../support/cells.ts'
import { COUNTING_TREE, intricateTable, tableOf } from '../support/rule-files.ts'
import { nextState } from '../support/states.ts'

const compile = (text, budget = new Budget()) => parseRuleFile(text, budget)
const small = (...lines) => tableOf(3, 'vonNeumann', 'none', lines)
/** From the states of C, N, E, S and W. */
const next = (rule, [c, n, e, s, w]) => nextState(rule, [0, n, 0, w, c, e, 0, s, 0])

describe('a table', () => {
  it('applies the first transition that matches, and else leaves the cell', () => {
    const rule = compile(small('var a={0,1}', '0,1,0,0,0,2', '0,a,0,0,0,1'))
    expect([next(rule, [0, 1, 0, 0, 0]), next(rule, [0, 0, 0, 0, 0]), next(rule, [2, 1, 0, 0, 0])]).toEqual([2, 1, 2])
  })

  it('binds a variable that stands twice', () => {
    const rule = compile(small('var a={1,2}', 'var b={a}', '0,a,a,b,0,a'))
    expect([next(rule, [0, 2, 2, 1, 0]), next(rule, [0, 1, 1, 2, 0]), next(rule, [0, 1, 2, 1, 0])]).toEqual([2, 1, 0])
  })

  it('permutes eight different inputs cheaply', () => {
    const budget = new Budget()
    const rule = compile(tableOf(9, 'Moore', 'permute', ['0,1,2,3,4,5,6,7,8,1']), budget)
    expect(nextState(rule, [8, 3, 1, 5, 0, 2, 7, 4, 6])).toBe(1)
    expect(nextState(rule, [8, 3, 1, 5, 0, 2, 7, 4, 4])).toBe(0)
    // One node for each set of inputs that is left, and one at each depth for no match.
    expect(rule.tree.entries.length / 9).toBe(2 ** 8 + 8)
    expect(budget.spent).toBeLessThan(1e7)
  })

  it('keeps every transition through the collections of a long table', () => {
    const random = seededRandom(1)
    const lines = Array.from({ length: 6000 }, () => Array.from({ length: 6 }, () => Math.floor(random() * 12)))
    const rule = compile(tableOf(12, 'vonNeumann', 'none', lines.map(String)))
    const first = new Map(lines.toReversed().map((line) => [String(line.slice(0, 5)), line[5]]))
    expect(lines.map((line) => next(rule, line))).toEqual(lines.map((line) => first.get(String(line.slice(0, 5)))))
  })

  it.each([
    ['no commas', small('010002')],
    ['spaces', small('0 1 0\t0, 0 2')],
    ['comments', small('# a birth', '', '0,1,0,0,0,2 # from above')],
    ['words after the entries', small('0,1,0,0,0,2 from above')],
    ['CRLF and a byte order mark', `\ufeff${small('010002').replaceAll('\n', '\r\n')}`],
    ['CR', small('010002').replaceAll('\n', '\r')],
    ['other sections', `${small('010002')}@ICONS\nXPM\n"7 7 1 1"\n@TREE\nnonsense`],
  ])('is the same with %s', (_, text) => {
    const rule = compile(text)
    expect(rule.tree).toEqual(compile(small('0,1,0,0,0,2')).tree)
    expect(rule.file).toMatch(/^@RULE Made\n[^\r]*\n$/)
    expect(compile(rule.file)).toEqual(rule)
  })
})

it('reads a tree', () => {
  const rule = compile(COUNTING_TREE)
  expect([next(rule, [0, 1, 0, 0, 0]), next(rule, [1, 1, 0, 0, 1]), next(rule, [1, 1, 1, 0, 1])]).toEqual([1, 0, 1])
})

it('reads colours and gradients, and fills in the rest', () => {
  const withColours = (lines) => compile(`${tableOf(5, 'Moore', 'none', [])}@COLORS\n${lines}`)
  expect(withColours('0 0 255 255 0 0 blue to red\n0 1 2 3 dark\n9 1 1 1\n4 0 255 0').colours).toEqual([
    0x010203, 0x0000ff, 0x5500aa, 0xaa0055, 0x00ff00,
  ])
  const plain = withColours('# none')
  expect(plain.colours).toBeUndefined()
  expect(coloursOf(withColours('2 1 2 3'))).toEqual(coloursOf(plain).with(2, 0x010203))
})

it.each([
  ['x = 1', 1, '@RULE'],
  ['\n@RULE\n@TABLE', 2, 'cannot name'],
  ['@RULE a:b\n@TABLE', 1, '"a:b"'],
  ['@RULE Made\n@COLORS', 1, 'no @TABLE'],
  ['@RULE Made\n@TABLE\nn_states:3\n010002', 4, 'Give neighborhood'],
  [tableOf(257, 'Moore', 'none', []), 3, '"257"'],
  [tableOf(3, 'Margolus', 'none', []), 4, '"Margolus"'],
  [tableOf(3, 'vonNeumann', 'rotate8', []), 5, '"rotate8"'],
  [small('1,0,0,0,0,1', '1,0,0'), 7, "C,N,E,S,W,C'"],
  [small('1,0,0,0,0,0,0,0,0,1'), 6, '10 entries'],
  [small(',,,'), 6, '0 entries'],
  [small('1,0,0,0,3,1'), 6, '"3"'],
  [small('1,0,0,0,a,1'), 6, '"a"'],
  [small('var a={0,1}', '1,0,0,0,0,a'), 7, 'could be several'],
  [small('var a={}'), 6, 'var a={0,1}'],
  [small('010002', 'n_states:4'), 7, 'Move n_states'],
  [COUNTING_TREE.replace('num_nodes=9', 'num_nodes=10'), 14, 'after 9 nodes'],
  [COUNTING_TREE.replace('num_nodes=9', 'num_nodes=8'), 14, 'one more'],
  [COUNTING_TREE.replace('1 1 1', '1 1 2'), 7, '"2"'],
  [COUNTING_TREE.replace('3 2 3', '3 2 1'), 10, 'Node 1 has depth 1'],
  [COUNTING_TREE.replace('3 2 3', '3 2 4'), 10, '"4"'],
  [COUNTING_TREE.replace('5 6 7', '4 4 4'), 14, 'root'],
])('refuses %j at line %i', (text, line, words) => {
  const { code, message } = refusalOf(() => compile(text))
  expect([code, message.split(':')[0]]).toEqual(['invalid-rule', `Line ${line} of the rule file`])
  expect(message).toContain(words)
})

it('counts lines from where the rule starts in a longer file', () => {
  expect(refusalOf(() => parseRuleFile(small('1,0'), new Budget(), 11)).message).toMatch(/^Line 16 /)
})

describe('limits', () => {
  const all = `{${Array.from({ length: 256 }, (_, state) => state)}}`
  it.each([
    ['characters', small('#'.repeat(MAX_RULE_FILE_LENGTH))],
    ['variables', small(...Array.from({ length: 4097 }, (_, i) => `var v${i}={0}`))],
    ['cases', tableOf(256, 'Moore', 'none', [`var a=${all}`, 'var b={a}', 'var c={a}', '0,a,a,b,b,c,c,0,0,1'])],
    ['too intricate', intricateTable(64, 40)],
  ])('refuses too much: %s', (words, text) => {
    expect(refusalOf(() => compile(text))).toMatchObject({ code: 'too-large', message: expect.stringContaining(words) })
  })

  it('costs the same each time, and stops where the budget ends', () => {
    const text = intricateTable(5, 10)
    const [first, second] = [new Budget(), new Budget()]
    for (const budget of [first, second]) compile(text, budget)
    expect(second.spent).toBe(first.spent)
    expect(refusalOf(() => compile(text, new Budget(first.spent - 1))).code).toBe('budget-exceeded')
  })
})

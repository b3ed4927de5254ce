import { Budget, check } from 'edgelife'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '../support/cells.ts'
import { BUGGY, SOUND } from './learners.ts'

function randomBoard(width, height, seed) {
  const random = seededRandom(seed)
  return Array.from({ length: height }, () => Array.from({ length: width }, () => Number(random() < 0.4)))
}

const idsOf = ({ causes }) => causes.map(({ id }) => id)
const GLIDER = JSON.parse('[[0,1,0],[0,0,1],[1,1,1]]')

describe('causes', () => {
  it.each(BUGGY)('names $id for a program that $bug, on $edges edges', ({ edges, id, program }) => {
    // A program that never clears its markers makes no sense of them in a second generation.
    const counts = id === 'markers-left' ? [1] : [0, 1, 2, 5]
    const boards = [
      [[1]],
      [
        [0, 0, 0],
        [0, 1, 1],
        [0, 1, 1],
      ],
      ...[1, 2, 3, 4, 5].map((seed) => randomBoard(7 + seed, 9, seed)),
    ]
    let failures = 0
    for (const board of boards) {
      for (const generations of counts) {
        const [actual, expected] = [program(board, generations), SOUND[edges](board, generations)]
        const verdict = check({ board, actual, edges, generations })
        const correct = JSON.stringify(actual) === JSON.stringify(expected)
        expect(verdict).toMatchObject({ correct, expected, untried: [] })
        if (correct) expect(verdict.causes).toEqual([])
        else if (idsOf(verdict).join() !== 'not-cropped') expect(idsOf(verdict)).toContain(id)
        failures += Number(idsOf(verdict).includes(id))
        if (board.length > 3) expect(verdict.causes.length).toBeLessThanOrEqual(2)
      }
    }
    expect(failures).toBeGreaterThan(0)
  })

  it.each(BUGGY)(
    'names nothing once a cell is altered after a program that $bug, on $edges edges',
    ({ edges, program }) => {
      const board = randomBoard(12, 10, 9)
      const actual = program(board, 1)
      actual[4][5] = Number(!actual[4][5])
      expect(check({ board, actual, edges })).toMatchObject({ correct: false, causes: [] })
    },
  )

  it('blames only the cropping when the live cells are right', () => {
    const board = JSON.parse('[[0,0,0,0],[0,1,1,0],[0,1,1,0],[0,0,0,0]]')
    for (const generations of [0, 1]) {
      expect(idsOf(check({ board, actual: board, edges: 'infinite', generations }))).toEqual(['not-cropped'])
    }
  })

  it('explains the variant that it found', () => {
    const board = randomBoard(9, 9, 1)
    const explain = (bug, generations) =>
      check({
        board,
        edges: 'dead',
        generations,
        actual: BUGGY.find((one) => one.bug === bug).program(board, generations),
      }).causes[0].explanation
    expect(explain('never shifts', 1)).toContain('>>= 1')
    expect(explain('leaves 2 and 3', 1)).toContain('2 into 1 and 3 into 0')
    expect(explain('loops to <= n', 3)).toContain('generation 4, not 3: one too many')
    expect(explain('loops from 1', 3)).toContain('generation 2, not 3: one too few')
  })

  it('makes the mistake under the rule that is given', () => {
    // Under S1 a lone cell dies, unless it counts itself.
    expect(
      idsOf(check({ board: '000\n010\n000', actual: '000\n010\n000', edges: 'dead', rule: 'B3/S1', generations: 2 })),
    ).toContain('counts-self')
  })

  it('says which mistakes were too costly to try, and still tries the rest', () => {
    const verdict = check({
      board: GLIDER,
      actual: SOUND.infinite(GLIDER, 1),
      edges: 'infinite',
      generations: 10n ** 18n,
    })
    expect(verdict).toMatchObject({
      expected: GLIDER,
      untried: expect.arrayContaining(['in-place-update', 'wrong-rule']),
    })
    expect(idsOf(verdict)).toEqual(['off-by-one'])
  })

  it('counts the simulations as work, and keeps within the budget', () => {
    const board = randomBoard(60, 60, 1)
    const spentOn = (actual, budget) => [check({ board, actual, edges: 'dead', generations: 20 }, budget), budget.spent]
    const [, forRight] = spentOn(SOUND.dead(board, 20), new Budget())
    const [, forWrong] = spentOn(board, new Budget())
    expect(forWrong).toBeGreaterThan(5 * forRight)
    const [verdict, spent] = spentOn(board, new Budget(2 * forRight))
    expect(spent).toBeLessThanOrEqual(2 * forRight)
    expect(verdict.untried).toContain('in-place-update')
    expect(idsOf(verdict)).toEqual(['unchanged'])
  })
})

describe('differences', () => {
  it.each([
    ['000\n110\n000', 'B3/S23', 1, 'underpopulation'],
    ['100\n010\n001', 'B3/S23', 2, 'survival'],
    ['101\n010\n101', 'B3/S23', 4, 'overpopulation'],
    ['101\n000\n100', 'B3/S23', 3, 'reproduction'],
    ['101\n000\n101', 'B3/S23', 4, 'stays-dead'],
    ['101\n010\n100', 'B3/S24', 3, 'death'],
    ['111\n000\n101', 'B1/S1V', 1, 'reproduction'],
  ])('explains the middle of %j under %s', (board, rule, neighbours, reason) => {
    const { differences } = check({ board, rule, actual: '777\n777\n777', edges: 'dead' })
    expect(differences[4]).toMatchObject({ x: 1, y: 1, actual: 7, neighbours, reason })
  })

  it('indexes into the cropped answer, and explains a cell outside the given board', () => {
    expect(check({ board: [[1, 1, 1]], actual: [[0], [1], [1]], edges: 'infinite' }).differences).toEqual([
      {
        x: 0,
        y: 0,
        expected: 1,
        actual: 0,
        neighbours: 3,
        reason: 'reproduction',
        explanation: 'This cell was dead with 3 live neighbours, so it comes alive.',
      },
    ])
  })

  it('counts neighbours across a wrapped edge', () => {
    const { differences } = check({ board: '0001\n0001\n0000\n0001', actual: '0000\n0000\n0000\n0000', edges: 'wrap' })
    expect(differences[0]).toMatchObject({ x: 0, y: 0, neighbours: 3 })
  })

  it('gives no reasons after several generations', () => {
    const { differences } = check({ board: [[1]], actual: [[1]], edges: 'dead', generations: 2 })
    expect(differences).toEqual([{ x: 0, y: 0, expected: 0, actual: 1 }])
  })

  it('lists 1,000 at most, with their total', () => {
    const filled = (value) => Array.from({ length: 40 }, () => new Array(50).fill(value))
    const { differences, differenceCount } = check({ board: filled(0), actual: filled(1), edges: 'dead' })
    expect([differences.length, differenceCount]).toEqual([1000, 2000])
    expect(differences.at(-1)).toMatchObject({ x: 49, y: 19 })
  })

  it('reports a wrong size apart', () => {
    expect(check({ board: GLIDER, actual: [[1, 1]], edges: 'dead' })).toMatchObject({
      correct: false,
      wrongSize: { expected: { width: 3, height: 3 }, actual: { width: 2, height: 1 } },
      differences: [],
    })
  })

  it.each([[[]], [[[]]]])('takes %j for an empty bounded board', (empty) => {
    expect(check({ board: empty, actual: empty, edges: 'dead' }).correct).toBe(true)
  })
})

it.each([
  ['no edges', { edges: undefined }, { field: 'edges' }],
  [
    'a marker in the board',
    { board: [[0, 2]] },
    { field: 'board', message: expect.stringContaining('board[0][1] is 2') },
  ],
  ['no output', { actual: undefined }, { field: 'actual' }],
  ['a ragged output', { actual: [[1], [1, 0]] }, { field: 'actual' }],
  ['a hole in the output', { actual: [new Array(2)] }, { field: 'actual' }],
  ['a bad rule', { rule: 'B9/S' }, { code: 'invalid-rule' }],
  ['negative generations', { generations: -1 }, { field: 'generations' }],
  ['a large board', { board: new Array(513).fill(new Array(512).fill(0)) }, { code: 'too-large', limit: 2 ** 18 }],
  ['a large answer', { board: '011\n110\n010', edges: 'infinite', generations: 1e6 }, { code: 'output-too-large' }],
])('refuses %s', (_, change, error) => {
  expect(() => check({ board: GLIDER, actual: GLIDER, edges: 'dead', ...change })).toThrow(
    expect.objectContaining(error),
  )
})

import { describe, expect, it } from 'vitest'
import * as edgelife from '../../worker/library.ts'
import { GLIDER, soup } from '../support/cells.ts'
import { referenceStates, stateSoup, statesOf } from '../support/states.ts'

const { backgroundOf, evolve, getCell, readUniverse, sameCells, setCell, Simulation, stepCells, toCells } = edgelife
const { toBoard, toJson, toPoints, transform, translate, union } = edgelife

const refusal = (field) => expect.objectContaining({ code: 'invalid-request', field })

const SIZE = { width: 40, height: 21 }

function bytesOf(cells) {
  const bytes = new Uint8Array(SIZE.width * SIZE.height)
  for (const [x, y, state] of cells) bytes[y * SIZE.width + x] = state
  return bytes
}

const SPREAD = '@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n100002\n110002\n'

describe.each([
  [{ rule: '345/2/4' }, 4],
  [{ rule: '23/3/256' }, 256],
  [{ rule: 'R2,C3,M1,S5..9,B5..7,NM' }, 3],
  [{ rule: 'WireWorld' }, 4],
  [{ rule: 'LifeHistory', history: true }, 7],
  [{ ruleFile: SPREAD }, 3],
])('under %o', (setting, states) => {
  const cells = stateSoup(SIZE.width, SIZE.height, states, 1)
  const universe = readUniverse({ points: cells, ...setting, edges: 'wrap', ...SIZE })
  const later = referenceStates(cells, universe.rule, universe.grid, 3)

  it('states go in and out as points, rows and bytes', () => {
    expect(toPoints(universe)).toEqual(cells.map(([x, y, state]) => [BigInt(x), BigInt(y), state]))
    expect(toBoard(universe).flat()).toEqual([...bytesOf(cells)])
    expect(toCells(universe, bytesOf([]), SIZE)).toEqual(bytesOf(cells))
    expect(statesOf(readUniverse({ board: bytesOf(cells), ...SIZE, ...setting }).pattern)).toEqual(cells)
    expect(stepCells(bytesOf(cells), 3, { ...SIZE, ...setting, edges: 'wrap' })).toEqual(bytesOf(later))
  })

  it('a simulation is set, stepped, edited and read', () => {
    const simulation = new Simulation(readUniverse({ points: [], ...setting, edges: 'wrap', ...SIZE }))
    simulation.setCells(bytesOf(cells), SIZE)
    simulation.step(3)
    expect(simulation.getCells(bytesOf([]), SIZE)).toEqual(bytesOf(later))
    expect(later.slice(0, 20).map(([x, y]) => [x, y, simulation.getCell(x, y)])).toEqual(later.slice(0, 20))
    simulation.setCell(0, 0, states - 1)
    simulation.setCells(Uint8Array.of(2, 0), { x: 1, y: 0, width: 2, height: 1 })
    expect(simulation.getCells(bytesOf([]), SIZE)).toEqual(
      bytesOf([...later, [0, 0, states - 1], [1, 0, 2], [2, 0, 0]]),
    )
    expect(() => simulation.setCell(0, 0, states)).toThrow(refusal('state'))
  })

  it('a clone and JSON go on exactly', () => {
    for (const copy of [structuredClone(universe), readUniverse(JSON.parse(toJson(universe)))]) {
      expect(statesOf(evolve(copy, 3).pattern)).toEqual(later)
    }
    expect(JSON.parse(toJson(universe.rule))).toBe(universe.rule.name)
  })
})

describe('a state that the rule lacks', () => {
  const [life, brain, wire] = ['B3/S23', '/2/3', 'WireWorld'].map((rule) => readUniverse({ points: [], rule }))

  it('is refused in a cell, and in an array, which is left as it was', () => {
    for (const state of [3, -1, 1.5, '1', null]) expect(() => setCell(brain, 0, 0, state)).toThrow(refusal('state'))
    const [cells, size] = [Uint8Array.of(2, 3), { width: 2, height: 1 }]
    expect(() => stepCells(cells, 1, { ...size, rule: '/2/3' })).toThrow('cells[1] is 3')
    expect(() => new Simulation(brain).setCells(cells, size)).toThrow('from 0 to 2')
    expect([...cells]).toEqual([2, 3])
  })

  it('is refused in a union, and beside another rule', () => {
    const [tail, conductor] = [2, 3].map((state) => setCell(wire, 0, 0, state))
    expect(getCell(union(brain, tail), 0, 0)).toBe(2)
    expect(() => union(brain, conductor)).toThrow('state 3')
    expect(() => union(life, tail)).toThrow('state 2')
    expect(() => evolve({ ...conductor, rule: brain.rule }, 1)).toThrow(refusal('universe'))
    const seventh = setCell(readUniverse({ points: [], rule: '/2/9' }), 0, 0, 7)
    expect(() => evolve({ ...seventh, rule: readUniverse({ points: [], rule: '/2/7' }).rule }, 1)).toThrow('state 7')
  })
})

it('a clone from before rules had states still opens', () => {
  const glider = readUniverse({ points: GLIDER })
  const clone = structuredClone(glider)
  delete clone.rule.states
  delete clone.pattern.planes
  expect(sameCells(evolve(clone, 4), translate(glider, 1, 1))).toBe(true)
  expect(toJson(clone)).toBe(toJson(glider))
  const simulation = new Simulation(clone)
  simulation.setCell(5, 5, 1)
  expect([simulation.rule.states, simulation.population]).toEqual([2, 6n])
  expect(() => simulation.setCell(5, 5, 2)).toThrow(refusal('state'))
})

it('a background alternates, through an edit and through JSON', () => {
  const universe = readUniverse({ points: soup(12, 12, 1), rule: 'B017/S1' })
  const simulation = new Simulation(universe)
  simulation.step(3)
  simulation.setCell(0, 0, simulation.getCell(0, 0))
  expect([backgroundOf(universe), simulation.background, JSON.parse(toJson(simulation)).background]).toEqual([0, 1, 1])
  const resumed = readUniverse(JSON.parse(toJson(simulation)))
  simulation.step(4)
  expect(sameCells(simulation.toUniverse(), evolve(universe, 7))).toBe(true)
  expect(sameCells(evolve(resumed, 4), evolve(universe, 7))).toBe(true)
  expect(backgroundOf(readUniverse({ points: [] }))).toBeUndefined()
})

describe('a strip', () => {
  const strip = setCell(setCell(readUniverse({ points: [], grid: 'T0,4' }), -100, 0, 1), -99, 1, 1)

  it('has cells only between its edges', () => {
    expect(toBoard(strip)).toEqual([
      [1, 0],
      [0, 1],
      [0, 0],
      [0, 0],
    ])
    expect(() => translate(strip, 0, 3)).toThrow('y runs from 0 to 3')
    expect(() => new Simulation(strip).setCell(-5, 4, 1)).toThrow(refusal('y'))
    expect(() => stepCells(new Uint8Array(4), 1, { width: 1, height: 4, grid: 'T0,4' })).toThrow(refusal('grid'))
  })

  it('turns as a whole', () => {
    const turned = transform(strip, 'rot90')
    expect([turned.grid, toPoints(turned)]).toEqual([
      { topology: 'tube', width: 4, height: 0 },
      [
        [3n, -100n],
        [2n, -99n],
      ],
    ])
    expect(toPoints(transform(strip, 'flip-y'))).toEqual([
      [-99n, 2n],
      [-100n, 3n],
    ])
  })
})

it.each([
  ['B3/S23', 'life-like'],
  ['W110', 'life-like'],
  ["Brian's Brain", 'generations'],
  ['Bosco', 'larger-than-life'],
  ['WireWorld', 'rule-table'],
])('puts %s in the family %s, and its clone too', (name, family) => {
  const { rule } = readUniverse({ points: [], rule: name })
  expect([rule, structuredClone(rule)].map(edgelife.familyOf)).toEqual([family, family])
})

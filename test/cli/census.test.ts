import { census, writeCensus } from 'edgelife'
import { describe, expect, it } from 'vitest'
import { readText, shell, write } from './support.ts'

const RANGE = { seed: 'k_abc', start: 7, count: 200, symmetry: 'C2_4' }
const FLAGS = '--seed k_abc --start 7 --count 200 --symmetry C2_4'
const expected = census(RANGE)

it.each([1, 3])('gives the same census on %i threads as the library', (threads) => {
  expect(JSON.parse(shell(`edgelife census ${FLAGS} --threads ${threads} --json`).stdout)).toEqual(expected)
})

it("writes the form that a file's ending asks for", () => {
  shell(`edgelife census ${FLAGS} -o haul.txt && edgelife census ${FLAGS} -o table.csv`)
  expect(readText('haul.txt')).toBe(writeCensus(expected, 'apgsearch'))
  expect(readText('table.csv')).toBe(writeCensus(expected, 'csv'))
})

it('shows the seed that it chose', () => {
  const [, seed, blocks] = /^seed +(\S+)\n[\s\S]*\n *(\d+) +xs4_33 /.exec(shell('edgelife census').stdout)
  expect(census({ seed }).census.find(({ apgcode }) => apgcode === 'xs4_33').count).toBe(Number(blocks))
})

describe('a saved census', () => {
  /** As the first release with this format wrote it, after two soups. */
  const VERSION_1 =
    '{"format":"edgelife-census","version":1,"range":{"seed":"k_abc","start":0,"count":5,"rule":"B3/S23","symmetr' +
    'y":"C1"},"tally":{"soups":2,"objects":[{"apgcode":"xs4_33","count":13,"samples":[1]},{"apgcode":"xq4_153","c' +
    'ount":3,"samples":[1]},{"apgcode":"xs6_696","count":3,"samples":[0,1]},{"apgcode":"xp2_7","count":2,"samples' +
    '":[0,1]},{"apgcode":"xs7_2596","count":1,"samples":[1]},{"apgcode":"xs8_6996","count":1,"samples":[1]}],"uns' +
    'ettled":[],"unsettledCount":0}}'

  it('of version 1 goes on', () => {
    write('saved.json', VERSION_1)
    expect(JSON.parse(shell('edgelife census saved.json --json').stdout)).toEqual(census({ seed: 'k_abc', count: 5 }))
  })

  it.each([
    ['cut short', VERSION_1.slice(0, 200), '', 'not all of one'],
    ['of a later release', VERSION_1.replace('"version":1', '"version":2'), '', 'Update Edgelife'],
    ['with too many soups', VERSION_1.replace('"soups":2', '"soups":6'), '', 'has been changed'],
    ['with no rule', VERSION_1.replace('B3/S23', 'B9'), '', 'has been changed'],
    ['with another seed', VERSION_1, '--seed k_other', 'Leave --seed out'],
  ])('%s is refused, and left as it is', (_, text, flags, advice) => {
    write('saved.json', text)
    const { status, stderr } = shell(`edgelife census saved.json ${flags}`)
    expect([status, stderr, readText('saved.json')]).toEqual([2, expect.stringContaining(advice), text])
  })
})

import { Budget, census, mergeCensuses, writeCensus } from 'edgelife'
import { expect, it } from 'vitest'

const seed = 'k_abc'
const whole = census({ seed, count: 30 })

it('merges clones of the parts into the whole', () => {
  const parts = [20, 0, 10].map((start) => structuredClone(census({ seed, start, count: 10n })))
  expect(mergeCensuses(parts)).toEqual(whole)
})

it.each([
  ['nothing to merge', () => mergeCensuses([]), 'one census or more'],
  ['another seed', () => mergeCensuses([whole, census({ seed: 'x', count: 1 })]), 'the seed "k_abc"'],
  ['what is no census', () => mergeCensuses([whole, null]), 'censuses[1] is null'],
  ['an unknown format', () => writeCensus(whole, 'xml'), 'csv, apgsearch'],
  ['a slip', () => census({ seed, cuont: 5 }), 'count'],
  ['too small a budget', () => census({ seed }, new Budget(10)), 'k_abc0'],
])('refuses %s', (_, call, words) => {
  expect(call).toThrow(words)
})

const SMALL = {
  ...whole,
  seed: 'abc',
  soups: 12,
  census: [
    { apgcode: 'xs4_33', name: 'Block', count: 5, samples: ['abc2', 'abc11'] },
    { apgcode: 'xp2_7', count: 1, samples: ['abc0'] },
  ],
}

it("writes apgsearch's text", () => {
  // The digest is RFC 1321's example.
  expect(writeCensus(SMALL, 'apgsearch')).toBe(`@VERSION edgelife
@MD5 900150983cd24fb0d6963f7d28e17f72
@ROOT abc
@RULE b3s23
@SYMMETRY C1
@NUM_SOUPS 12
@NUM_OBJECTS 6

@CENSUS TABLE
xs4_33 5
xp2_7 1

@SAMPLE_SOUPIDS
xs4_33 2 11
xp2_7 0
`)
})

it('writes CSV, in which a seed stays text', () => {
  expect(writeCensus(SMALL, 'csv')).toBe('apgcode,name,count,sample\nxs4_33,Block,5,abc2\nxp2_7,,1,abc0\n')
  const census = [{ apgcode: 'xp2_7', count: 1, samples: ['=1,"a"0'] }]
  expect(writeCensus({ ...SMALL, census }, 'csv')).toContain(`xp2_7,,1,"'=1,""a""0"\n`)
})

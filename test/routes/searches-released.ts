/** A search as the release that brought version 1 stored it. Never change this: such searches must go on for ever. */

export const VERSION_1 = {
  search: {
    status: 'running',
    spent: 10000000,
    allowance: { total: 1000000000000000, slice: 500000000, workers: 1 },
    count: 6,
    soups: 2,
    next: 5,
    ranges: [
      { first: 1, count: 2, worker: 0, until: 1798216000000, work: 500000000, losses: 1 },
      { first: 4, count: 1 },
    ],
    version: 1,
    order: {
      id: '',
      range: { seed: 'k_stored', start: 10, count: 6, rule: 'B3/S23', symmetry: 'C1' },
      integers: 'auto',
    },
    tallies: 2,
    bytes: 1919,
    silentMs: 30000,
  },
  'tally/0':
    '{"soups":1,"objects":[{"apgcode":"xs4_33","count":18,"samples":[10]},{"apgcode":"xp2_7","count":12,"samples":[10]},{"apgcode":"xs6_696","count":8,"samples":[10]},{"apgcode":"xq4_153","count":5,"samples":[10]},{"apgcode":"xs6_356","count":2,"samples":[10]},{"apgcode":"xs5_253","count":1,"samples":[10]},{"apgcode":"xs7_2596","count":1,"samples":[10]}],"unsettled":[],"unsettledCount":0}',
  'tally/1':
    '{"soups":1,"objects":[{"apgcode":"xp2_7","count":7,"samples":[13]},{"apgcode":"xs4_33","count":6,"samples":[13]},{"apgcode":"xs6_696","count":5,"samples":[13]},{"apgcode":"xq4_153","count":1,"samples":[13]},{"apgcode":"xs5_253","count":1,"samples":[13]},{"apgcode":"xs6_356","count":1,"samples":[13]}],"unsettled":[],"unsettledCount":0}',
}

/** A census as a file. */

import { md5 } from '@noble/hashes/legacy.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { type Census, tallyOfCensus } from './census.ts'

export const CENSUS_FORMATS = ['csv', 'apgsearch'] as const
export type CensusFormat = (typeof CENSUS_FORMATS)[number]

/** A spreadsheet would run a cell that starts like a formula. An apostrophe in front keeps it text. */
function csvCell(text: string): string {
  const safe = /^[=+\-@]/.test(text) ? `'${text}` : text
  return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe
}

function csvLines({ census }: Census): string[] {
  return [
    'apgcode,name,count,sample',
    ...census.map(({ apgcode, name = '', count, samples }) =>
      [apgcode, csvCell(name), count, csvCell(samples[0])].join(),
    ),
  ]
}

/** Catagolue spells a rule in lower case and without the slash. The letters of a MAP rule are digits, and stay. */
const catagolueRule = (rule: string): string => (rule.startsWith('MAP') ? rule : rule.toLowerCase().replace('/', ''))

function apgsearchLines(census: Census): string[] {
  const { soups, objects } = tallyOfCensus(census)
  return [
    '@VERSION edgelife',
    `@MD5 ${bytesToHex(md5(utf8ToBytes(census.seed)))}`,
    `@ROOT ${census.seed}`,
    `@RULE ${catagolueRule(census.rule)}`,
    `@SYMMETRY ${census.symmetry}`,
    `@NUM_SOUPS ${soups}`,
    `@NUM_OBJECTS ${objects.reduce((sum, { count }) => sum + count, 0)}`,
    '',
    '@CENSUS TABLE',
    ...objects.map(({ apgcode, count }) => `${apgcode} ${count}`),
    '',
    '@SAMPLE_SOUPIDS',
    ...objects.map(({ apgcode, samples }) => `${apgcode} ${samples.join(' ')}`),
  ]
}

export const writeCensus = (census: Census, format: CensusFormat): string =>
  `${(format === 'csv' ? csvLines : apgsearchLines)(census).join('\n')}\n`

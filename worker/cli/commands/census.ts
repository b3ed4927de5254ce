import { randomBytes } from 'node:crypto'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import * as z from 'zod'
import {
  CENSUS_FORMATS,
  type Census,
  type CensusFormat,
  censusOfTally,
  EMPTY_TALLY,
  type Tally,
  writeCensus,
} from '../../census/index.ts'
import { CensusFields, censusAnswer } from '../../operations/census.ts'
import { type Answer, censusOperation } from '../../operations/index.ts'
import { PlainArguments, type PlainFields } from '../../operations/input/plain-arguments.ts'
import { choiceField } from '../../operations/schemas/fields.ts'
import { integerField } from '../../operations/schemas/integer.ts'
import { readInput } from '../answers.ts'
import { readSavedCensus, type SavedCensus, saveCensus } from '../census/saved.ts'
import { search } from '../census/search.ts'
import type { Command, Invocation } from '../command.ts'
import { CommandError, EXIT } from '../errors.ts'
import { flagOf } from '../flag-names.ts'
import { freeName, grouped, untilInterrupted } from '../long-run.ts'
import { deliver, endingOf, textAnswer } from '../output.ts'
import { recordText } from '../tables.ts'
import { showProgress, tell } from '../terminal.ts'

const MAX_THREADS = 256

const FORMAT_OF_ENDING: Readonly<Record<string, CensusFormat>> = { csv: 'csv', txt: 'apgsearch' }

const Options = z.object({
  threads: integerField(1n, BigInt(MAX_THREADS), `from 1 to ${MAX_THREADS}`)
    .transform(Number)
    .optional()
    .describe('How many soups run at once. It never changes the census. Default: one for each core.'),
  format: choiceField(CENSUS_FORMATS).optional().describe('In place of the table. A .txt file gets apgsearch.'),
  integers: CensusFields.shape.integers,
})

function formatFor({ json, output }: Invocation, asked: CensusFormat | undefined): CensusFormat | undefined {
  const ofFile = FORMAT_OF_ENDING[endingOf(output)]
  if (!asked || !(json || ofFile) || asked === ofFile) return asked ?? ofFile
  throw new CommandError(`--format is ${asked}, which does not go with ${output ?? '--json'}. Leave --format out.`)
}

function startOf(path: string | undefined, { threads, format, integers, ...fields }: PlainFields): SavedCensus {
  if (path === undefined) {
    const seed = `k_${randomBytes(6).toString('hex')}_`
    return { range: readInput(censusOperation, { seed, ...fields }), tally: EMPTY_TALLY }
  }
  const [stray] = Object.keys(fields)
  if (stray) throw new CommandError(`${path} says which soups to run. Leave ${flagOf(stray)} out.`)
  return readSavedCensus(path)
}

/** It never goes to `--output`, where it would pass for the whole. @param path The file that it went on from. */
function keep(stopped: SavedCensus, path: string | undefined): void {
  const saveAs = (name: string): void => {
    saveCensus(name, stopped)
    tell(`Saved. To go on: edgelife census ${/^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`)
  }
  tell(`Stopped after ${grouped(stopped.tally.soups)} of ${grouped(stopped.range.count)} soups.`)
  try {
    saveAs(path ?? freeName('stopped-census', 'json'))
  } catch (error) {
    if (!(error instanceof CommandError)) throw error
    tell(error.message)
    saveAs(freeName(join(tmpdir(), 'stopped-census'), 'json'))
  }
}

function tableOf({ census, unsettled, unsettledCount, ...figures }: Census): Answer {
  const text = recordText({
    ...figures,
    unsettled: unsettledCount,
    firstUnsettled: unsettled.slice(0, 3),
    census: census.map(({ apgcode, name = '', count, samples }) => ({ count, apgcode, name, sample: samples[0] })),
  })
  return textAnswer(text)
}

async function run(invocation: Invocation): Promise<number> {
  const { operands, fields, json, output } = invocation
  const options = new PlainArguments(fields).parse(Options)
  const { threads = availableParallelism(), integers = 'auto' } = options
  const format = formatFor(invocation, options.format)
  const { range, tally: before } = startOf(operands[0], fields)
  const began = performance.now()
  const report = ({ soups, objects }: Tally): void =>
    showProgress(() => {
      const rate = Math.round(((soups - before.soups) * 1000) / (performance.now() - began))
      const done = `${grouped(soups)} of ${grouped(range.count)} soups (${Math.floor((100 * soups) / range.count)}%)`
      return `${done}, ${grouped(rate)} a second, ${grouped(objects.length)} kinds of object`
    })
  const tally = await untilInterrupted((signal) => search(range, before, threads, signal, report))
  if (tally.soups < range.count) {
    keep({ range, tally }, operands[0])
    return EXIT.interrupted
  }
  const census = censusOfTally(tally, range)
  if (json) await deliver(censusAnswer(census, integers), output)
  else await deliver(format ? textAnswer(writeCensus(census, format)) : tableOf(census), output)
  return EXIT.done
}

export const censusCommand: Command = {
  name: 'census',
  summary: censusOperation.summary,
  operands: { '[saved]': 'The file that Ctrl-C left, to go on from there.' },
  fields: CensusFields.extend(Options.shape),
  descriptions: { seed: `${CensusFields.shape.seed.description} Default: a random one.` },
  hasJson: true,
  endings: ['json', ...Object.keys(FORMAT_OF_ENDING)],
  examples: [
    'census --seed k_abc --count 10000',
    'census --rule B36/S23 --symmetry D8_1 --count 1000 --output highlife.csv',
  ],
  run,
}

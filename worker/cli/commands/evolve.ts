import type { Format } from '../../formats/index.ts'
import { generationsAsked } from '../../operations/evolve.ts'
import { type Answer, evolveOperation } from '../../operations/index.ts'
import type { PlainFields } from '../../operations/input/plain-arguments.ts'
import { answerEach, contextFor, PATTERNS, type Presenter, readInput } from '../answers.ts'
import type { Command, Invocation } from '../command.ts'
import { CommandError, EXIT, Interrupted } from '../errors.ts'
import { advance, offerToSave } from '../long-run.ts'
import { endingOf } from '../output.ts'
import { cellsText, cellText, type Row, recordText } from '../tables.ts'
import { tell } from '../terminal.ts'

const FORMAT_OF_ENDING: Readonly<Record<string, Format>> = {
  rle: 'rle',
  cells: 'plaintext',
  lif: 'life106',
  life: 'life106',
  mc: 'macrocell',
}

/** Of one pattern a .csv file is the board, and of several the table. */
function formatFor({ operands, fields, json, output }: Invocation): unknown {
  const ending = endingOf(output)
  const ofFile = ending === 'csv' && operands.length <= 1 ? 'csv' : FORMAT_OF_ENDING[ending]
  const { format } = fields
  if (operands.length > 1) {
    if (!ofFile && (json || (format ?? 'none') === 'none')) return format ?? 'none'
    throw new CommandError('Several patterns make one table, which holds no cells. Give one pattern, or use --json.')
  }
  if (!ofFile || (format ?? ofFile) === ofFile) return ofFile ?? format
  throw new CommandError(`--format is ${format}, but the ending of ${output} means ${ofFile}. Leave --format out.`)
}

const figuresOf = ({ format, complete, next, ...figures }: Row): Row => figures

/** The cells go to standard output alone, so that they can be piped. A person at a terminal gets the figures too. */
function text(record: Row): string {
  const cells = cellsText(record)
  if (cells === undefined) return recordText(figuresOf(record))
  const { generation, population, bounds } = record
  if (process.stderr.isTTY) tell(`Generation ${generation}: population ${population}, bounds ${cellText(bounds)}`)
  return cells
}

const PRESENTER: Presenter = { text, rows: (record) => [figuresOf(record)] }

async function run(invocation: Invocation): Promise<number> {
  const format = formatFor(invocation)
  let isStopped = false
  const evolve = async (fields: PlainFields): Promise<Answer> => {
    if (isStopped) throw new Interrupted()
    const input = readInput(evolveOperation, { ...fields, format })
    const generations = generationsAsked(input.options, input.universe)
    const target = input.universe.generation + generations
    const end = await advance(input.universe, generations)
    isStopped = end.generation < target
    if (isStopped && !input.options.partial) await offerToSave(end, target)
    return evolveOperation.write(end, input, contextFor('writing'))
  }
  const status = await answerEach(invocation, evolve, format === 'csv' ? { text, isCsv: true } : PRESENTER)
  return isStopped ? EXIT.interrupted : status
}

export const evolveCommand: Command = {
  name: 'evolve',
  summary: evolveOperation.summary,
  operands: PATTERNS,
  fields: evolveOperation.fields,
  descriptions: { partial: 'On Ctrl-C, answer for the generation reached, instead of offering to save it.' },
  hasJson: true,
  endings: [...Object.keys(FORMAT_OF_ENDING), 'csv', 'json', 'txt'],
  examples: [
    'evolve acorn --generations 5206 --format none',
    'evolve gosper-glider-gun --generations 1e18 --output far.mc',
    "evolve --part glider --part 'block x=6 y=7' --generations 100",
  ],
  run,
}

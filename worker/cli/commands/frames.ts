import { DEFAULT_COUNT } from '../../frames/sequence.ts'
import { answerOf, framesOperation } from '../../operations/index.ts'
import { answerEach, contextFor, PATTERNS, type Presenter, REPORT_ENDINGS, readInput } from '../answers.ts'
import type { Command } from '../command.ts'
import { pastStart } from '../long-run.ts'
import { cellsText, type Row, tableText } from '../tables.ts'
import { tell } from '../terminal.ts'

const figuresOf = ({ board, points, pattern, ...figures }: Row): Row => figures

const frameText = (frame: Row): string =>
  `Generation ${frame.generation}: population ${frame.population}\n${cellsText(frame)?.trimEnd()}`

function presenterOf(count: () => number): Presenter {
  const framesOf = (record: Row): Row[] => {
    const frames = record.frames as Row[]
    if (frames.length < count())
      tell(`edgelife: warning: only ${frames.length} frames fit in the memory or the output.`)
    return frames
  }
  const rows = (record: Row): Row[] => framesOf(record).map(figuresOf)
  return {
    rows,
    text: (record) =>
      record.format === 'none' ? tableText(rows(record)) : framesOf(record).map(frameText).join('\n\n'),
  }
}

export const framesCommand: Command = {
  name: 'frames',
  summary: framesOperation.summary,
  operands: PATTERNS,
  fields: framesOperation.fields,
  descriptions: {
    format: "Default: none, a table of the figures. With --json: as evolve's would be for the first frame.",
    resume: 'With --json: adds next, the whole state one step after the last frame.',
  },
  hasJson: true,
  endings: REPORT_ENDINGS,
  examples: ['frames r-pentomino --count 12 --step 100', 'frames glider --count 4 --format plaintext'],
  run(invocation) {
    let count = DEFAULT_COUNT
    return answerEach(
      invocation,
      async (fields) => {
        const input = readInput(framesOperation, invocation.json ? fields : { format: 'none', ...fields })
        count = input.options.count ?? count
        return answerOf(framesOperation, await pastStart(input), contextFor('running the frames'))
      },
      presenterOf(() => count),
    )
  },
}

import { call, checkOperation, textOf } from '../../operations/index.ts'
import { contextFor, present } from '../answers.ts'
import type { Command } from '../command.ts'
import { CommandError, EXIT } from '../errors.ts'
import { readArgument } from '../input.ts'
import { boardText, cellText, type Row, recordText, tableText } from '../tables.ts'

/** A screenful. `--json` has the rest. */
const DIFFERENCES_SHOWN = 12

function verdictText(verdict: Row): string {
  const { correct, expected, differences, differenceCount, causes, wrongSize, rivals = [], tryNext, ...rest } = verdict
  if (correct) return 'Correct.'
  const shown = (differences as Row[]).slice(0, DIFFERENCES_SHOWN).map(({ reason, ...cell }) => cell)
  const count = `${differenceCount} ${Number(differenceCount) === 1 ? 'cell is' : 'cells are'} wrong`
  const sections = [
    wrongSize ? `The size is wrong: ${cellText(wrongSize)}.` : `${count}.`,
    ...(causes as Row[]).map(({ id, explanation }) => `${id}: ${explanation}`),
    tableText(shown) + (Number(differenceCount) > shown.length && shown.length > 0 ? '\n...' : ''),
    `Expected:\n${boardText(expected as unknown[])}`,
    ...(rivals as Row[][]).map((set) => `This would do the same: ${set.map(({ id }) => id).join(' with ')}.`),
    Array.isArray(tryNext) && `To tell the causes apart, try:\n${boardText(tryNext)}`,
    recordText(rest),
  ]
  return sections.filter(Boolean).join('\n\n')
}

export const checkCommand: Command = {
  name: 'check',
  summary: checkOperation.summary,
  operands: {
    '[board]': 'The same as --board: a file, the text itself, or - for standard input.',
    '[actual]': 'The same as --actual.',
  },
  fields: checkOperation.fields,
  hasJson: true,
  endings: ['json', 'txt'],
  examples: ["check '[[0,1,0],[0,1,0],[0,1,0]]' '[[0,0,0],[1,1,1],[0,0,0]]' --edges dead"],
  async run(invocation) {
    const fields = { ...invocation.fields }
    for (const operand of invocation.operands) {
      const name = ['board', 'actual'].find((name) => !(name in fields))
      if (!name) throw new CommandError('There are more than two boards. Give board and actual, once each.')
      fields[name] = await readArgument(operand)
    }
    const answer = call(checkOperation, fields, contextFor('checking'))
    await present(answer, invocation, { text: verdictText })
    return JSON.parse(textOf(answer)).correct ? EXIT.done : EXIT.wrongAnswer
  },
}

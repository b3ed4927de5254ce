import { call, getPatternOperation, listPatternsOperation } from '../../operations/index.ts'
import { contextFor, present, REPORT_ENDINGS } from '../answers.ts'
import type { Command } from '../command.ts'
import { CommandError, EXIT } from '../errors.ts'
import { type Row, tableText } from '../tables.ts'

const rows = ({ patterns }: Row): Row[] =>
  (patterns as Row[]).map(({ name, kind, period, lifespan, year, discoverer }) => ({
    name,
    kind,
    period,
    lifespan,
    year,
    discoverer,
  }))

const text = (list: Row): string =>
  rows(list).length > 0 ? `${tableText(rows(list))}\n\n${list.credit}` : 'No pattern has all of those words.'

export const patternsCommand: Command = {
  name: 'patterns',
  summary: listPatternsOperation.summary,
  operands: { '[words...]': listPatternsOperation.fields.shape.q.description },
  fields: listPatternsOperation.fields.omit({ q: true }).extend({ name: getPatternOperation.fields.shape.name }),
  descriptions: {
    name: `Instead of a list, all that is known of one. ${getPatternOperation.fields.shape.name.description}`,
  },
  hasJson: true,
  endings: REPORT_ENDINGS,
  examples: ['patterns gun', 'patterns --name pulsar'],
  async run(invocation) {
    const { operands, fields } = invocation
    const context = contextFor('searching')
    if (fields.name === undefined) {
      await present(call(listPatternsOperation, { ...fields, q: operands.join(' ') }, context), invocation, {
        rows,
        text,
      })
    } else if (operands.length === 0) await present(call(getPatternOperation, fields, context), invocation)
    else
      throw new CommandError('There are both --name and words to search for. Give one, and quote a name with spaces.')
    return EXIT.done
  },
}

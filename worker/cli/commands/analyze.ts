import { analyzeOperation, call } from '../../operations/index.ts'
import { answerEach, contextFor, PATTERNS, REPORT_ENDINGS } from '../answers.ts'
import type { Command } from '../command.ts'

export const analyzeCommand: Command = {
  name: 'analyze',
  summary: analyzeOperation.summary,
  operands: PATTERNS,
  fields: analyzeOperation.fields,
  hasJson: true,
  endings: REPORT_ENDINGS,
  examples: ['analyze r-pentomino', 'analyze glider pulsar diehard --output kinds.csv', 'analyze --soup k_abc123'],
  run: (invocation) =>
    answerEach(invocation, (fields, source = '') => call(analyzeOperation, fields, contextFor(`analysing ${source}`))),
}

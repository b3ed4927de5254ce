import { Budget, readUniverse, type Universe } from 'edgelife'
import type { EvolutionAnswer } from '../../../../worker/api-types.ts'
import { call, evolveOperation, textOf, writeColours } from '../../../../worker/operations/index.ts'
import { type Source, type World, worldOf } from '../api.ts'

const LIMITS = { maxBodyBytes: 2 ** 28, maxAnswerBytes: 2 ** 28 }

/** A source is read by the API's own operation, so it means the same here. */
export function readSource(source: Source): { universe: Universe; world: World } {
  const fields = { ...source, generations: 0, format: 'macrocell' }
  const answer: EvolutionAnswer = JSON.parse(
    textOf(call(evolveOperation, fields, { budget: new Budget(), limits: LIMITS })),
  )
  const universe = readUniverse({ pattern: answer.pattern ?? '' })
  const { rule } = universe
  return {
    universe,
    world: worldOf({ ...answer, colours: writeColours(rule) }, 'file' in rule ? rule.file : undefined),
  }
}

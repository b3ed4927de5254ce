import type { Answer } from './answer.ts'
import { PlainArguments, type PlainFields } from './input/plain-arguments.ts'
import { answerOf, type Context, type Operation } from './operation.ts'

/** The whole of an operation, for a front end whose fields are JavaScript values. It answers as the API does. */
export function call<Input>(operation: Operation<Input>, fields: PlainFields, context: Context): Answer {
  const given = new PlainArguments(fields)
  given.requireKnown(Object.keys(operation.fields.shape))
  return answerOf(operation, operation.read(given, context), context)
}

import type { Answer } from './answer.ts'
import { unknownField } from './input/names.ts'
import { PlainArguments, type PlainFields } from './input/plain-arguments.ts'
import { answerOf, type Context, type Operation } from './operation.ts'

/** The whole of an operation, for a front end whose fields are JavaScript values. It answers as the API does. */
export function call<Input>(operation: Operation<Input>, fields: PlainFields, context: Context): Answer {
  const given = new PlainArguments(fields)
  const known = Object.keys(operation.fields.shape)
  const unknown = Object.keys(fields).find((name) => given.has(name) && !known.includes(name))
  if (unknown !== undefined) throw unknownField(unknown, known)
  return answerOf(operation, operation.read(given, context), context)
}

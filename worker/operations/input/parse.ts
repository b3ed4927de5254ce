import type * as z from 'zod'
import { InvalidRequestError } from '../../life/index.ts'

/**
 * Checks small fields against their schema.
 * @param describe A field that is given, as its caller wrote it.
 */
export function parseFields<Schema extends z.ZodObject>(
  schema: Schema,
  values: Readonly<Record<string, unknown>>,
  describe: (name: string) => string,
): z.output<Schema> {
  // Workers forbid the code generation that zod would otherwise try.
  const result = schema.safeParse(values, { jitless: true })
  if (result.success) return result.data
  const [{ path, message }] = result.error.issues
  const name = String(path[0])
  throw new InvalidRequestError(`${name} is ${name in values ? describe(name) : 'missing'}, but ${message}.`, name)
}

import type * as z from 'zod'
import { InvalidRequestError } from '../../life/index.ts'

type Values = Readonly<Record<string, unknown>>

/** The latest values that each schema has passed. The items of a list mostly repeat theirs, and a schema is slow. */
const latest = new WeakMap<z.ZodObject, { readonly values: Values; readonly parsed: object }>()

/** An object never counts as the same, since its caller may have changed it. */
function areSame(a: Values, b: Values): boolean {
  for (const name in a) if (typeof a[name] === 'object' || !Object.is(a[name], b[name])) return false
  for (const name in b) if (!(name in a)) return false
  return true
}

/**
 * Checks small fields against their schema.
 * @param describe A field that is given, as its caller wrote it.
 */
export function parseFields<Schema extends z.ZodObject>(
  schema: Schema,
  values: Values,
  describe: (name: string) => string,
): z.output<Schema> {
  const known = latest.get(schema)
  if (known && areSame(values, known.values)) return { ...known.parsed } as z.output<Schema>
  // Workers forbid the code generation that zod would otherwise try.
  const result = schema.safeParse(values, { jitless: true })
  if (result.success) {
    latest.set(schema, { values, parsed: result.data })
    return { ...result.data }
  }
  const [{ path, message }] = result.error.issues
  const name = String(path[0])
  throw new InvalidRequestError(`${name} is ${name in values ? describe(name) : 'missing'}, but ${message}.`, name)
}

import * as z from 'zod'

type JsonSchema = Record<string, unknown>

/** The library's names are a tool here, not a route. */
const inToolWords = (description: string): string => description.replace('`/v1/patterns`', 'the tool `patterns`')

/** An operation's fields as JSON Schema, with named types written out, since not every model's API follows `$ref`. */
export function inputSchemaOf(fields: z.ZodObject): JsonSchema {
  const { $defs = {}, $schema, ...schema } = z.toJSONSchema(fields, { io: 'input' })
  const inline = (key: string, value: unknown): unknown => {
    if (key === 'description' && typeof value === 'string') return inToolWords(value)
    // Every integer has these bounds, and a model pays for each word.
    if (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER) return undefined
    if (typeof value !== 'object' || value === null || !('$ref' in value)) return value
    const { $ref, ...own } = value
    // The type's own description would be repeated at each use. The server's instructions say it once.
    const { id, description, ...named } = $defs[String($ref).replace('#/$defs/', '')] as JsonSchema
    return inline(key, { ...named, ...own })
  }
  return JSON.parse(JSON.stringify(schema, inline))
}

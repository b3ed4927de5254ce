/** The OpenAPI 3.1 document, made from the schemas that validate requests and type answers. */

import * as z from 'zod'
import { PROBLEM_TYPE, Problem } from './answers/problem.ts'
import { API_ROOT, type Route } from './route.ts'

type Schema = z.core.JSONSchema.JSONSchema

const SCHEMAS = '#/components/schemas/'
const FILE = { type: 'string', format: 'binary' }

const NOT_MODIFIED = { description: 'The answer is the one whose ETag was sent as `If-None-Match`.' }

const SECURITY_SCHEMES = {
  jobsToken: { type: 'http', scheme: 'bearer', description: "The server's secret JOBS_TOKEN." },
}

/** The empty choice is for loopback callers of a server that has no token. */
const JOBS_SECURITY = [{ jobsToken: [] }, {}]

/** Gathers the named schemas that it meets. */
class Components {
  readonly schemas: Record<string, Schema> = {}

  /** The JSON Schema of what is sent over the wire, before any transform. Named schemas become references. */
  convert(schema: z.ZodType): Schema {
    // zod makes references only to what lies below the root, hence the wrapper.
    const converted = z.toJSONSchema(z.object({ schema }), { io: 'input' })
    const { $defs, properties } = JSON.parse(JSON.stringify(converted).replaceAll('#/$defs/', SCHEMAS))
    Object.assign(this.schemas, $defs)
    return properties.schema
  }
}

const capitalise = (name: string): string => name[0].toUpperCase() + name.slice(1)

function parametersOf(fields: Schema, leftOut: readonly string[] = []): object[] {
  return Object.entries(fields.properties ?? {})
    .filter(([name]) => !leftOut.includes(name))
    .map(([name, property]) => {
      const { description, ...schema } = property as Schema
      // An array in a query is one JSON value, not the repeated field that a bare `schema` would mean.
      const isArray = name === 'board' || name === 'points' || name === 'parts'
      const value = isArray ? { content: { 'application/json': { schema } } } : { schema }
      return { name, in: 'query', description, required: fields.required?.includes(name), ...value }
    })
}

function pathParametersOf({ parameters }: Route, components: Components): object[] {
  return parameters
    ? parametersOf(components.convert(parameters)).map((parameter) => ({ ...parameter, in: 'path' }))
    : []
}

function requestBodyOf(route: Route, fields: Schema, components: Components): object {
  const name = `${capitalise(route.name)}Request`
  components.schemas[name] = fields
  const schema = { $ref: SCHEMAS + name }
  if (route.input === 'body' || route.input === 'fields') {
    return {
      required: true,
      description: 'A JSON object of fields, or a form, in which a field may be a file.',
      content: { 'application/json': { schema }, 'multipart/form-data': { schema } },
    }
  }
  const { board, points, pattern, parts, soup, symmetry, soupSize, density, ...options } = fields.properties ?? {}
  const form = { type: 'object', properties: { pattern: FILE, ...options, ruleFile: FILE }, required: ['pattern'] }
  return {
    required: true,
    description:
      'A JSON object of fields, a form, or a pattern file (which may be gzipped) with its fields in the query. ' +
      'The body decides, not `Content-Type`. A field in the body wins over the query.',
    content: {
      'application/json': { schema },
      'multipart/form-data': { schema: form },
      'application/octet-stream': { schema: FILE },
      'text/plain': { schema: { type: 'string' } },
    },
  }
}

function operationsOf(route: Route, components: Components): object {
  const { name, summary, description, answer, status = 200, deletion } = route
  const fields = components.convert(route.fields)
  const content =
    typeof answer === 'string'
      ? { [answer.split(';')[0]]: { schema: answer.startsWith('image/') ? FILE : { type: 'string' } } }
      : { 'application/json': { schema: components.convert(answer) } }
  const responses = {
    [status]: { description: summary, content },
    ...(route.isCached && { 304: NOT_MODIFIED }),
    default: { $ref: '#/components/responses/Problem' },
  }
  const security = route.isGuarded ? JOBS_SECURITY : undefined
  const operation = { operationId: name, summary, description, security, responses }
  if (route.input === 'body') return { post: { ...operation, requestBody: requestBodyOf(route, fields, components) } }
  const get = { ...operation, parameters: [...pathParametersOf(route, components), ...parametersOf(fields)] }
  if (deletion) {
    const { name: operationId, summary, description } = deletion
    return { get, delete: { ...get, operationId, summary, description } }
  }
  if (route.input === 'query') return { get }
  if (route.input === 'fields') {
    const post = { ...operation, requestBody: requestBodyOf(route, fields, components) }
    return { get: { ...get, operationId: `${name}ByQuery` }, post }
  }
  const parameters = parametersOf(fields, ['board', 'points', 'pattern', 'parts'])
  const post = { ...get, parameters, requestBody: requestBodyOf(route, fields, components) }
  return route.input === 'pattern' ? { get: { ...get, operationId: `${name}ByQuery` }, post } : { post }
}

export function openApiDocument(routes: readonly Route[]): object {
  const components = new Components()
  const paths = Object.fromEntries(routes.map((route) => [API_ROOT + route.path, operationsOf(route, components)]))
  const problem = { description: 'An error', content: { [PROBLEM_TYPE]: { schema: components.convert(Problem) } } }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Edgelife',
      version: '1',
      description: "Conway's Game of Life as a service: any pattern, any generation, exact. Only jobs need a key.",
      license: { name: 'MIT', identifier: 'MIT' },
    },
    security: [],
    paths,
    components: { schemas: components.schemas, responses: { Problem: problem }, securitySchemes: SECURITY_SCHEMES },
  }
}

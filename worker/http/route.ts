import type { Context } from 'hono'
import type * as z from 'zod'
import type { Operation } from '../operations/index.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'
import type { Bindings } from './bindings.ts'

export const API_ROOT = '/v1'

export interface AppEnv {
  Bindings: Bindings
  /** `integers` is set once the fields are read, so that an error after that is written as an answer would be. */
  Variables: { integers?: IntegerStyle }
}

export type RouteContext = Context<AppEnv>

/** What the OpenAPI document says of a route. */
export interface RouteDescription {
  /** Below API_ROOT. A parameter is written as OpenAPI has it: `/patterns/{name}`. */
  readonly path: string
  /** The operation's name in generated clients. */
  readonly name: string
  readonly summary: string
  readonly description?: string
  /** The schema of a JSON answer, or the media type of any other. */
  readonly answer: z.ZodType | string
  /** The status of success, if it is not 200. */
  readonly status?: number
  /** Whether its answers have an ETag. Such a route calls `charge` itself, once it knows that it has to compute. */
  readonly isCached?: boolean
  /** Whether it takes the bearer token of jobs. */
  readonly isGuarded?: boolean
}

const METHODS = {
  query: ['GET'],
  body: ['POST'],
  fields: ['GET', 'POST'],
  pattern: ['GET', 'POST'],
  'posted-pattern': ['POST'],
}

/** All that the app needs to serve a route and to describe it. */
export interface Route extends RouteDescription {
  /** Every field that the route takes. */
  readonly fields: z.ZodObject
  /** The parameters in its path. */
  readonly parameters?: z.ZodObject
  /**
   * `query`: fields by GET. `body`: fields by POST. `fields`: either.
   * `pattern`: either, or a pattern file as the body. `posted-pattern`: the same, but never by GET.
   */
  readonly input: keyof typeof METHODS
  /** A `query` route that has this also takes DELETE, with the same fields and the same kind of answer. */
  readonly deletion?: Pick<RouteDescription, 'name' | 'summary' | 'description'>
  respond(c: RouteContext): Response | Promise<Response>
}

export const methodsOf = (route: Route): string[] => [...METHODS[route.input], ...(route.deletion ? ['DELETE'] : [])]

/** Where a route serves an operation, and what it says in place of the operation's own words. */
export type RouteNaming = Pick<RouteDescription, 'path'> &
  Partial<Pick<RouteDescription, 'name' | 'summary' | 'description'>>

export const describeRoute = (
  { name, summary, description, fields, answer }: Operation,
  naming: RouteNaming,
): RouteDescription & Pick<Route, 'fields'> => ({ name, summary, description, fields, answer, ...naming })

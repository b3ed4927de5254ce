import type { Route } from '../route.ts'
import { jobsRoutes } from './jobs.ts'
import { limitsRoute } from './limits.ts'
import { openApiRoute } from './openapi.ts'
import { operationRoutes } from './operations.ts'
import { searchesRoutes } from './searches.ts'

const DESCRIBED = [...operationRoutes, ...jobsRoutes, ...searchesRoutes, limitsRoute]

const description = openApiRoute(DESCRIBED)

/** The OpenAPI document, which is made once. */
export const { describeApi } = description

/** A route that is listed here is served, and described in the OpenAPI document. */
export const ROUTES: readonly Route[] = [...DESCRIBED, description.route]

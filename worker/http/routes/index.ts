import type { Route } from '../route.ts'
import { analysisRoutes } from './analyze.ts'
import { checkRoutes } from './check.ts'
import { evolveFileRoutes, evolveRoute } from './evolve.ts'
import { exerciseRoutes } from './exercises.ts'
import { framesRoutes } from './frames.ts'
import { jobsRoutes } from './jobs.ts'
import { limitsRoute } from './limits.ts'
import { openApiRoute } from './openapi.ts'
import { patternsRoutes } from './patterns.ts'
import { renderRoutes } from './render.ts'

const DESCRIBED = [
  evolveRoute,
  ...evolveFileRoutes,
  ...framesRoutes,
  ...renderRoutes,
  ...analysisRoutes,
  ...checkRoutes,
  ...exerciseRoutes,
  ...patternsRoutes,
  ...jobsRoutes,
  limitsRoute,
]

/** A route that is listed here is served, and described in the OpenAPI document. */
export const ROUTES: readonly Route[] = [...DESCRIBED, openApiRoute(DESCRIBED)]

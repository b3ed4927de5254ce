/** Who may use jobs and searches, which cost the operator money. */

import { timingSafeEqual } from 'hono/utils/buffer'
import type { JobNamespace } from '../../jobs/job.ts'
import type { SearchBindings } from '../../searches/search.ts'
import { problemAnswer } from '../answers/problem.ts'
import type { Bindings } from '../bindings.ts'
import type { RouteContext } from '../route.ts'
import { isFromAnotherOrigin, isLoopback } from './client.ts'

const BEARER = /^Bearer +(.+)$/i

interface Kind<Namespace> {
  /** Undefined where the server lacks a binding that this kind needs. */
  namespaceIn(bindings: Bindings | undefined): Namespace | undefined
  readonly unbound: string
  /** What a caller who is refused can do. */
  readonly instead: string
}

const JOBS: Kind<JobNamespace> = {
  namespaceIn: (bindings) => bindings?.JOBS,
  unbound: 'This server runs no jobs, as it has no JOBS binding.',
  instead: 'Use /v1/evolve with partial=true.',
}

const SEARCHES: Kind<SearchBindings['SEARCHES']> = {
  namespaceIn: (bindings) => bindings?.SEARCH_WORKERS && bindings.SEARCHES,
  unbound: 'This server runs no searches, as it lacks the binding SEARCHES or SEARCH_WORKERS.',
  instead: 'Use /v1/census, a range at a time.',
}

/** Why the caller is refused, or undefined if they are not. It never repeats a token. */
async function refusalOf(c: RouteContext, { instead }: Kind<unknown>): Promise<string | undefined> {
  const secret = c.env.JOBS_TOKEN
  if (!secret) {
    if (!isLoopback(c.req.raw, c.env)) {
      return (
        'This server has no JOBS_TOKEN, so only its own machine may use jobs, and only where LISTENS_ON_LOOPBACK ' +
        `is true. ${instead}`
      )
    }
    if (!isFromAnotherOrigin(c.req.raw)) return undefined
    return "This server has no JOBS_TOKEN, so another site's page may not use jobs. Set one, and send it as a bearer token."
  }
  const token = BEARER.exec(c.req.header('Authorization') ?? '')?.[1]
  if (token === undefined) return "Jobs need the header Authorization: Bearer TOKEN, with this server's JOBS_TOKEN."
  if (await timingSafeEqual(secret, token)) return undefined
  return "The bearer token is not this server's JOBS_TOKEN. Ask its operator for that."
}

const isOpen = async (c: RouteContext, kind: Kind<unknown>): Promise<boolean> =>
  !!kind.namespaceIn(c.env) && !(await refusalOf(c, kind))

export const areJobsOpen = (c: RouteContext): Promise<boolean> => isOpen(c, JOBS)
export const areSearchesOpen = (c: RouteContext): Promise<boolean> => isOpen(c, SEARCHES)

/** Lets only those who may use that kind reach `respond`, before any body is read. */
const guard =
  <Namespace>(kind: Kind<Namespace>) =>
  (respond: (c: RouteContext, namespace: Namespace) => Response | Promise<Response>) =>
  async (c: RouteContext): Promise<Response> => {
    const namespace = kind.namespaceIn(c.env)
    if (!namespace) return problemAnswer(c, 'not-found', `${kind.unbound} ${kind.instead}`)
    const refusal = await refusalOf(c, kind)
    if (!refusal) return respond(c, namespace)
    const answer = problemAnswer(c, 'unauthorized', refusal)
    answer.headers.set('WWW-Authenticate', 'Bearer')
    return answer
  }

export const guarded = guard(JOBS)
export const guardedSearch = guard(SEARCHES)

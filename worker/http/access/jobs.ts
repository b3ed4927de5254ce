/** Who may use jobs, which cost the operator money. */

import { timingSafeEqual } from 'hono/utils/buffer'
import type { JobNamespace } from '../../jobs/job.ts'
import { problemAnswer } from '../answers/problem.ts'
import type { RouteContext } from '../route.ts'
import { isFromAnotherOrigin, isLoopback } from './client.ts'

const BEARER = /^Bearer +(.+)$/i

/** Why the caller is refused, or undefined if they are not. It never repeats a token. */
async function refusalOf(c: RouteContext): Promise<string | undefined> {
  const secret = c.env.JOBS_TOKEN
  if (!secret) {
    if (!isLoopback(c.req.raw, c.env)) {
      return (
        'This server has no JOBS_TOKEN, so only its own machine may use jobs, and only where LISTENS_ON_LOOPBACK ' +
        'is true. Use /v1/evolve with partial=true.'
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

export const areJobsOpen = async (c: RouteContext): Promise<boolean> => !!c.env?.JOBS && !(await refusalOf(c))

/** Lets only those who may use jobs reach `respond`, before any body is read. */
export function guarded(respond: (c: RouteContext, jobs: JobNamespace) => Response | Promise<Response>) {
  return async (c: RouteContext): Promise<Response> => {
    const jobs = c.env?.JOBS
    if (!jobs) {
      const detail = 'This server runs no jobs, as it has no JOBS binding. Use /v1/evolve with partial=true.'
      return problemAnswer(c, 'not-found', detail)
    }
    const refusal = await refusalOf(c)
    if (!refusal) return respond(c, jobs)
    const answer = problemAnswer(c, 'unauthorized', refusal)
    answer.headers.set('WWW-Authenticate', 'Bearer')
    return answer
  }
}

/** How answers describe a job, and what the routes of searches share with those of jobs. */

import * as z from 'zod'
import { type Failure, JOB_KEPT_SECONDS, JOB_STATUSES, type Lifecycle } from '../../durable/lifecycle.ts'
import type { Job } from '../../jobs/job.ts'
import { quote } from '../../life/index.ts'
import { jsonAnswer } from '../../operations/index.ts'
import { integersField } from '../../operations/schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from '../../operations/schemas/integer.ts'
import { responseOf } from '../answers/answer.ts'
import { problemAnswer } from '../answers/problem.ts'
import { FieldNames, queryFields, validate } from '../input/fields.ts'
import type { RouteContext } from '../route.ts'

export const StatusOptions = z.object({ integers: integersField })

export const JobStatus = z
  .object({
    id: z.string(),
    status: z.enum(JOB_STATUSES),
    start: Integer.describe("The generation at which the job began: the file's own, else 0."),
    generation: Integer.describe('The generation reached, counted as `start` is.'),
    target: Integer.describe('The generation to reach, counted as `start` is.'),
    population: Integer.describe('At the generation reached.'),
    work: Integer.describe('The work done so far. The job fails when this reaches the limit `jobBudget`.'),
    error: z
      .object({
        code: z.string().describe('The list may grow: budget-exceeded, memory-exceeded, internal-error.'),
        detail: z.string().describe('What happened, and what to do.'),
      })
      .optional()
      .describe('Of a failed job: the reason.'),
    expires: z.iso.datetime().optional().describe('Of a job that has ended: when it is deleted, with its result.'),
  })
  .meta({ id: 'Job' })

export const failureDetail = ({ detail, remedy }: Failure): string =>
  remedy ? `${detail} Get its result with partial=true and go on from there, or ask for less.` : detail

/** The members with which the status of every kind of job ends. */
export const endingOf = (
  job: Lifecycle,
  style: IntegerStyle,
): Pick<z.infer<typeof JobStatus>, 'work' | 'error' | 'expires'> => ({
  work: writeInteger(Math.ceil(job.spent), style),
  error: job.failure && { code: job.failure.code, detail: failureDetail(job.failure) },
  expires: job.expiresAt === undefined ? undefined : new Date(job.expiresAt).toISOString(),
})

export function statusAnswer(id: string, job: Job, style: IntegerStyle): Response {
  return responseOf(
    jsonAnswer({
      id,
      status: job.status,
      start: writeInteger(job.start, style),
      generation: writeInteger(job.generation, style),
      target: writeInteger(job.target, style),
      population: writeInteger(job.population, style),
      ...endingOf(job, style),
    } satisfies z.infer<typeof JobStatus>),
  )
}

export function accepted({ body, headers }: Response, location: string): Response {
  headers.set('Location', location)
  return new Response(body, { status: 202, headers })
}

export function optionsIn<Options extends z.ZodObject>(c: RouteContext, schema: Options): z.output<Options> {
  return validate(schema, new FieldNames(Object.keys(schema.shape)).gather(queryFields(c.req.url)))
}

export function noSuch(c: RouteContext, kind: 'job' | 'search', id: string): Response {
  const advice = `Check the id, or start it again: a ${kind} is deleted ${JOB_KEPT_SECONDS / 3600} hours after it ends.`
  return problemAnswer(c, 'not-found', `There is no ${kind} ${quote(id)}. ${advice}`)
}

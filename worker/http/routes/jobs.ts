import * as z from 'zod'
import { cancelJob, findJob, jobProgress, startJob, withJobState } from '../../jobs/client.ts'
import type { Job } from '../../jobs/job.ts'
import { Budget, BudgetExceededError } from '../../life/index.ts'
import {
  Evolution,
  EvolveOptions,
  evolutionAnswer,
  evolveOperation,
  generationsAsked,
  type Presentation,
  presentationOf,
} from '../../operations/evolve.ts'
import { type IntegerStyle, writeInteger } from '../../operations/schemas/integer.ts'
import { guarded } from '../access/jobs.ts'
import { responseOf } from '../answers/answer.ts'
import { problemAnswer } from '../answers/problem.ts'
import { limitsIn } from '../bindings.ts'
import { inputReader } from '../input/read.ts'
import { API_ROOT, type Route, type RouteContext } from '../route.ts'
import { accepted, failureDetail, JobStatus, noSuch, optionsIn, StatusOptions, statusAnswer } from './jobs-status.ts'

/** For fetching a checkpoint and measuring its pattern. */
const WORK_PER_FETCHED_BYTE = 4

const parameters = z.object({ id: z.string().describe('As the answer to `POST /v1/jobs` gave it.') })

const JobOptions = EvolveOptions.extend({
  partial: EvolveOptions.shape.partial.describe(
    'If the job is not done, its result is for the generation reached, with `remaining` and `next`.',
  ),
})

const ResultOptions = JobOptions.pick({ format: true, window: true, partial: true }).extend(StatusOptions.shape)

const read = inputReader(evolveOperation)

const startRoute: Route = {
  path: '/jobs',
  name: 'startJob',
  summary: 'Start a run that outlasts one request',
  description: 'Takes what `/v1/evolve` takes. The `Location` header is where to ask for its status.',
  fields: evolveOperation.fields.extend({ partial: JobOptions.shape.partial }),
  input: 'posted-pattern',
  answer: JobStatus,
  status: 202,
  isGuarded: true,
  respond: guarded(async (c, jobs) => {
    const { input, limits } = await read(c)
    const { universe, options, integers } = input
    const terms = {
      generations: generationsAsked(options, universe),
      allowance: { total: limits.jobBudget, slice: limits.jobSliceBudget },
      presentation: presentationOf(input),
    }
    const { id, job } = await startJob(jobs, universe, terms, limits.maxRunningJobs)
    return accepted(statusAnswer(id, job, integers), `${API_ROOT}/jobs/${id}`)
  }),
}

const statusRoute: Route = {
  path: '/jobs/{id}',
  name: 'getJob',
  summary: 'How far a job has come',
  deletion: {
    name: 'cancelJob',
    summary: 'Cancel a job',
    description: 'Answers with its status. A job that has already ended stays as it is.',
  },
  parameters,
  fields: StatusOptions,
  input: 'query',
  answer: JobStatus,
  isGuarded: true,
  respond: guarded(async (c, jobs) => {
    const { integers } = optionsIn(c, StatusOptions)
    const id = c.req.param('id') ?? ''
    const report = await (c.req.method === 'DELETE' ? cancelJob(jobs, id) : jobProgress(jobs, id))
    return report ? statusAnswer(id, report.job, integers ?? report.presentation.integers) : noSuch(c, 'job', id)
  }),
}

/** Where evolve has an error for the same cause, it is that one. */
function unfinished(c: RouteContext, { status, generation, target, failure }: Job, style: IntegerStyle): Response {
  const extras = { generation: writeInteger(generation, style) }
  if (failure && failure.code !== 'internal-error')
    return problemAnswer(c, failure.code, failureDetail(failure), extras)
  const wait = status === 'running' ? 'Wait until it is done, or set' : 'Set'
  const detail =
    `The job's status is ${status}, at generation ${generation} of ${target}. ` +
    `${wait} partial=true for the generation reached.`
  return problemAnswer(c, 'job-unfinished', detail, extras)
}

function budgetAfterFetching(bytes: number, workBudget: number, generation: bigint): Budget {
  const budget = new Budget(workBudget)
  budget.record(bytes * WORK_PER_FETCHED_BYTE)
  if (budget.remaining > 0) return budget
  throw new BudgetExceededError(
    `The job's cells take ${bytes} bytes, which is more than one request's work budget can read. ` +
      "Its status has the population. For the cells, the server's WORK_BUDGET must be raised.",
    generation,
  )
}

const resultRoute: Route = {
  path: '/jobs/{id}/result',
  name: 'getJobResult',
  summary: "A job's result",
  description: 'Answers as `/v1/evolve` does. A field that is left out is as it was when the job was started.',
  parameters,
  fields: ResultOptions,
  input: 'query',
  answer: Evolution,
  isGuarded: true,
  respond: guarded(async (c, jobs) => {
    const options = optionsIn(c, ResultOptions)
    const id = c.req.param('id') ?? ''
    const report = await findJob(jobs, id)
    if (!report) return noSuch(c, 'job', id)
    const { job, stateBytes } = report
    const presentation: Presentation = { ...report.presentation, ...options }
    c.set('integers', presentation.integers)
    if (job.status !== 'done' && !presentation.partial) return unfinished(c, job, presentation.integers)

    const limits = limitsIn(c.env)
    const budget = budgetAfterFetching(stateBytes, limits.workBudget, job.generation)
    const answer = await withJobState(jobs, id, stateBytes, (state) =>
      evolutionAnswer(state, job.target, presentation, { budget, limits }),
    )
    return answer ? responseOf(answer) : noSuch(c, 'job', id)
  }),
}

export const jobsRoutes: readonly Route[] = [startRoute, statusRoute, resultRoute]

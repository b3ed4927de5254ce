import * as z from 'zod'
import { CensusAnswer, CensusFields, censusOperation } from '../../operations/census.ts'
import { jsonAnswer } from '../../operations/index.ts'
import { Integer, type IntegerStyle, writeInteger } from '../../operations/schemas/integer.ts'
import { cancelSearch, searchProgress, searchResult, startSearch } from '../../searches/client.ts'
import type { Progress } from '../../searches/search.ts'
import { guardedSearch } from '../access/jobs.ts'
import { responseOf } from '../answers/answer.ts'
import { inputReader } from '../input/read.ts'
import { API_ROOT, type Route } from '../route.ts'
import { accepted, endingOf, JobStatus, noSuch, optionsIn, StatusOptions } from './jobs-status.ts'

export const SearchStatus = z
  .object({
    ...JobStatus.pick({ id: true, status: true }).shape,
    ...CensusAnswer.pick({ seed: true, rule: true, symmetry: true }).shape,
    start: Integer.describe('The number of the first soup.'),
    count: Integer.describe('How many soups the search has.'),
    soups: Integer.describe('How many are counted. Until all are, they need not be the first ones.'),
    workers: Integer.describe('How many workers hold a range of soups now.'),
    work: Integer.describe('The work done or lost so far. The search fails when this reaches `searchBudget`.'),
    error: JobStatus.shape.error.describe('Of a failed search: the reason.'),
    expires: JobStatus.shape.expires.describe('Of a search that has ended: when it is deleted, with its census.'),
  })
  .meta({ id: 'Search' })

function statusAnswer({ search, workers }: Progress, style: IntegerStyle = search.order.integers): Response {
  const { seed, rule, symmetry, start, count } = search.order.range
  return responseOf(
    jsonAnswer({
      id: search.order.id,
      status: search.status,
      seed,
      rule,
      symmetry,
      start: writeInteger(start, style),
      count: writeInteger(count, style),
      soups: writeInteger(search.soups, style),
      workers: writeInteger(workers, style),
      ...endingOf(search, style),
    } satisfies z.infer<typeof SearchStatus>),
  )
}

const parameters = z.object({ id: z.string().describe('As the answer to `POST /v1/searches` gave it.') })

const read = inputReader(censusOperation)

const startRoute: Route = {
  path: '/searches',
  name: 'startSearch',
  summary: 'Start a census on many machines',
  description: 'Takes what `/v1/census` takes. The `Location` header is where to ask for its status.',
  fields: CensusFields,
  input: 'body',
  answer: SearchStatus,
  status: 202,
  isGuarded: true,
  respond: guardedSearch(async (c, searches) => {
    const { input, limits } = await read(c)
    const { integers, ...range } = input
    const allowance = { total: limits.searchBudget, slice: limits.jobSliceBudget, workers: limits.maxSearchWorkers }
    const progress = await startSearch(searches, { range, integers }, allowance, limits.maxRunningSearches)
    return accepted(statusAnswer(progress), `${API_ROOT}/searches/${progress.search.order.id}`)
  }),
}

const statusRoute: Route = {
  path: '/searches/{id}',
  name: 'getSearch',
  summary: 'How far a search has come',
  deletion: {
    name: 'cancelSearch',
    summary: 'Cancel a search',
    description: 'Answers with its status. Its census so far is kept. A search that has already ended stays as it is.',
  },
  parameters,
  fields: StatusOptions,
  input: 'query',
  answer: SearchStatus,
  isGuarded: true,
  respond: guardedSearch(async (c, searches) => {
    const { integers } = optionsIn(c, StatusOptions)
    const id = c.req.param('id') ?? ''
    const progress = await (c.req.method === 'DELETE' ? cancelSearch : searchProgress)(searches, id)
    return progress ? statusAnswer(progress, integers) : noSuch(c, 'search', id)
  }),
}

const resultRoute: Route = {
  path: '/searches/{id}/result',
  name: 'getSearchResult',
  summary: "A search's census so far",
  description:
    'Answers as `/v1/census` does, whatever the status. Until the search is done, its `soups` need not be the first ones.',
  parameters,
  fields: StatusOptions,
  input: 'query',
  answer: CensusAnswer,
  isGuarded: true,
  respond: guardedSearch(async (c, searches) => {
    const { integers } = optionsIn(c, StatusOptions)
    const id = c.req.param('id') ?? ''
    const answer = await searchResult(searches, id, integers)
    return answer ? responseOf(answer) : noSuch(c, 'search', id)
  }),
}

export const searchesRoutes: readonly Route[] = [startRoute, statusRoute, resultRoute]

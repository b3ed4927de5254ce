import * as z from 'zod'
import { JOB_KEPT_SECONDS } from '../../durable/lifecycle.ts'
import { MAX_CHECK_CELLS } from '../../exercises/check/index.ts'
import { MAX_FRAMES } from '../../frames/sequence.ts'
import { MAX_JOB_BYTES } from '../../jobs/job.ts'
import {
  MAX_ENGINE_BYTES,
  MAX_GENERATIONS,
  MAX_GRID_CELLS,
  MAX_GRID_SIDE,
  MAX_INPUT_INTEGER,
  MAX_PATTERN_BYTES,
} from '../../life/index.ts'
import { jsonAnswer } from '../../operations/index.ts'
import { integersField } from '../../operations/schemas/fields.ts'
import { Integer, writeInteger } from '../../operations/schemas/integer.ts'
import { MAX_GIF_FRAMES, MAX_GIF_PIXELS, MAX_SIZE } from '../../render/index.ts'
import { MAX_SEARCH_BYTES } from '../../searches/search.ts'
import { areJobsOpen, areSearchesOpen } from '../access/jobs.ts'
import { responseOf } from '../answers/answer.ts'
import { limitsIn } from '../bindings.ts'
import { FieldNames, queryFields, validate } from '../input/fields.ts'
import type { Route } from '../route.ts'

const LimitsAnswer = z
  .object({
    maxBodyBytes: Integer.describe("A request's body, both as sent and after gunzip."),
    maxAnswerBytes: Integer.describe("An answer's body."),
    maxGenerations: Integer.describe('How many generations one request may advance.'),
    maxInputInteger: Integer.describe("The size of an input's coordinates, and of the generation that it carries."),
    maxGridSide: Integer.describe("A finite grid's width or height."),
    maxGridCells: Integer.describe("A finite grid's width times its height."),
    maxCheckCells: Integer.describe('The cells of each board in a check: given, returned and expected.'),
    maxPatternBytes: Integer.describe('The memory for one pattern, in which repeated parts are stored once.'),
    maxEngineBytes: Integer.describe('The memory for running it.'),
    maxFrames: Integer.describe('The count of one batch of frames.'),
    maxPictureSize: Integer.describe("A picture's longer side, in pixels."),
    maxGifFrames: Integer.describe("A GIF's count of frames."),
    maxGifPixels: Integer.describe("A GIF's width times its height times its count."),
    workBudget: Integer.describe("One request's reading, running and writing. A unit is about a nanosecond of CPU."),
    jobs: z.boolean().describe('Whether this caller may use jobs, which outlast one request.'),
    jobBudget: Integer.describe("One job's work, in the same units."),
    maxRunningJobs: Integer.describe('The jobs that may run at once. To start one more is `busy`.'),
    maxJobBytes: Integer.describe("One job's storage."),
    jobKeptSeconds: Integer.describe('The seconds for which a job and its result are kept, once it has ended.'),
    searches: z.boolean().describe('Whether this caller may start searches, which take a census on many machines.'),
    searchBudget: Integer.describe("One search's work, that of all its workers together."),
    maxRunningSearches: Integer.describe('The searches that may run at once. To start one more is `busy`.'),
    maxSearchWorkers: Integer.describe('The workers of one search.'),
    maxSearchBytes: Integer.describe("One search's census, as an answer and in storage."),
  })
  .meta({ id: 'Limits' })

const Options = z.object({ integers: integersField })
const NAMES = new FieldNames(Object.keys(Options.shape))

/** Its answer depends on who asks, so it has no ETag and is never stored. */
export const limitsRoute: Route = {
  path: '/limits',
  name: 'getLimits',
  summary: 'The limits in force',
  fields: Options,
  input: 'query',
  isGuarded: true,
  answer: LimitsAnswer,
  async respond(c) {
    const { integers = 'auto' } = validate(Options, NAMES.gather(queryFields(c.req.url)))
    const limits = limitsIn(c.env)
    return responseOf(
      jsonAnswer({
        maxBodyBytes: writeInteger(limits.maxBodyBytes, integers),
        maxAnswerBytes: writeInteger(limits.maxAnswerBytes, integers),
        maxGenerations: writeInteger(MAX_GENERATIONS, integers),
        maxInputInteger: writeInteger(MAX_INPUT_INTEGER, integers),
        maxGridSide: writeInteger(MAX_GRID_SIDE, integers),
        maxGridCells: writeInteger(MAX_GRID_CELLS, integers),
        maxCheckCells: writeInteger(MAX_CHECK_CELLS, integers),
        maxPatternBytes: writeInteger(MAX_PATTERN_BYTES, integers),
        maxEngineBytes: writeInteger(MAX_ENGINE_BYTES, integers),
        maxFrames: writeInteger(MAX_FRAMES, integers),
        maxPictureSize: writeInteger(MAX_SIZE, integers),
        maxGifFrames: writeInteger(MAX_GIF_FRAMES, integers),
        maxGifPixels: writeInteger(MAX_GIF_PIXELS, integers),
        workBudget: writeInteger(limits.workBudget, integers),
        jobs: await areJobsOpen(c),
        jobBudget: writeInteger(limits.jobBudget, integers),
        maxRunningJobs: writeInteger(limits.maxRunningJobs, integers),
        maxJobBytes: writeInteger(MAX_JOB_BYTES, integers),
        jobKeptSeconds: writeInteger(JOB_KEPT_SECONDS, integers),
        searches: await areSearchesOpen(c),
        searchBudget: writeInteger(limits.searchBudget, integers),
        maxRunningSearches: writeInteger(limits.maxRunningSearches, integers),
        maxSearchWorkers: writeInteger(limits.maxSearchWorkers, integers),
        maxSearchBytes: writeInteger(MAX_SEARCH_BYTES, integers),
      } satisfies z.infer<typeof LimitsAnswer>),
    )
  },
}

/** The limits on requests and answers. Those of the model itself are in life/limits.ts. */

import type { JobNamespace } from '../jobs/job.ts'
import { MIB, quote } from '../life/index.ts'
import type { SearchBindings } from '../searches/search.ts'

/** As much of Cloudflare's rate-limit binding as is used, so that the app needs none of its types. */
export interface RateLimiter {
  limit(options: { key: string }): Promise<{ success: boolean }>
}

/** The Worker's variables and bindings. All are optional, so that the app runs wherever Hono does. */
export interface Bindings extends Partial<SearchBindings> {
  readonly WORK_BUDGET?: string | number
  readonly MAX_BODY_BYTES?: string | number
  readonly MAX_ANSWER_BYTES?: string | number
  readonly JOB_BUDGET?: string | number
  readonly JOB_SLICE_BUDGET?: string | number
  readonly MAX_RUNNING_JOBS?: string | number
  readonly SEARCH_BUDGET?: string | number
  readonly MAX_RUNNING_SEARCHES?: string | number
  readonly MAX_SEARCH_WORKERS?: string | number
  /** `true` where the server listens on loopback alone, as under `npm start`. Only then is any caller local. */
  readonly LISTENS_ON_LOOPBACK?: string | boolean
  /** A secret. Without it, jobs are open to loopback callers alone. */
  readonly JOBS_TOKEN?: string
  readonly JOBS?: JobNamespace
  readonly RATE_LIMITER?: RateLimiter
}

export interface Limits {
  /** Holds both as sent and after gunzip. */
  readonly maxBodyBytes: number
  readonly maxAnswerBytes: number
  /** These four are in the units of `Budget`. */
  readonly workBudget: number
  readonly jobBudget: number
  readonly jobSliceBudget: number
  readonly searchBudget: number
  readonly maxRunningJobs: number
  readonly maxRunningSearches: number
  readonly maxSearchWorkers: number
}

/** The paid profile, which wrangler.toml explains. */
const DEFAULTS = {
  MAX_BODY_BYTES: 16 * MIB,
  MAX_ANSWER_BYTES: 8 * MIB,
  WORK_BUDGET: 3e9,
  JOB_BUDGET: 6e11,
  JOB_SLICE_BUDGET: 5e8,
  MAX_RUNNING_JOBS: 16,
  SEARCH_BUDGET: 1e15,
  MAX_RUNNING_SEARCHES: 4,
  MAX_SEARCH_WORKERS: 16,
}

/** So many of the longest slices in one isolate still take their turns within an alarm's 15 minutes. */
const MOST_RUNNING_JOBS = 100

/** As many as one coordinator has been simulated with, and found to keep up with. */
const MOST_SEARCH_WORKERS = 1000

/** Room for an answer's figures, and for a few cells. */
const LEAST_ANSWER_BYTES = 8192

/** A bad variable is the operator's fault and no caller's, so it throws a plain Error. */
export function limitsIn(bindings: Bindings | undefined): Limits {
  const read = (name: keyof typeof DEFAULTS, least = 1, most = Number.MAX_SAFE_INTEGER): number => {
    const setting = bindings?.[name] ?? DEFAULTS[name]
    const value = Number(setting)
    if (Number.isInteger(value) && value >= least && value <= most) return value
    throw new Error(
      `${name} is ${quote(String(setting))}. Set it to a whole number from ${least} to ${most}, such as ${DEFAULTS[name]}.`,
    )
  }
  return {
    // An isolate's memory has no room for more than the defaults.
    maxBodyBytes: read('MAX_BODY_BYTES', 1, DEFAULTS.MAX_BODY_BYTES),
    maxAnswerBytes: read('MAX_ANSWER_BYTES', LEAST_ANSWER_BYTES, DEFAULTS.MAX_ANSWER_BYTES),
    workBudget: read('WORK_BUDGET'),
    jobBudget: read('JOB_BUDGET'),
    jobSliceBudget: read('JOB_SLICE_BUDGET'),
    maxRunningJobs: read('MAX_RUNNING_JOBS', 1, MOST_RUNNING_JOBS),
    searchBudget: read('SEARCH_BUDGET'),
    maxRunningSearches: read('MAX_RUNNING_SEARCHES', 1, MOST_RUNNING_JOBS),
    maxSearchWorkers: read('MAX_SEARCH_WORKERS', 1, MOST_SEARCH_WORKERS),
  }
}

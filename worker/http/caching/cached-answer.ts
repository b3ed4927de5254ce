/** From an input to its answer, by the cheapest way: the caller's copy, a short run, the cache, or the whole work. */

import { Budget, type Pattern } from '../../life/index.ts'
import { discountWork, Lease } from '../../memory/in-flight.ts'
import { charge } from '../access/rate-limit.ts'
import { admit, discard } from '../answers/answer.ts'
import type { Limits } from '../bindings.ts'
import { logEvent } from '../log.ts'
import type { RouteContext } from '../route.ts'
import { forbidsStoring, keyOf, notModified, tagged } from './etag.ts'
import { isWorthProbing, ProbeBudget } from './probe.ts'
import { hasCache, lookUp, store } from './shared-cache.ts'

export interface Question {
  readonly pattern: Pattern
  /** Beside the cells, the limits and `spent`: all that the answer depends on, as plain data. */
  readonly facts: readonly unknown[]
  readonly limits: Limits
  /** The part of the budget that is gone before `compute` starts. */
  readonly spent: number
  readonly mediaType: string
  /** Synchronous, since all requests share the engine's memory. It may be cut off, and called again. */
  compute(budget: Budget): Response
}

/** The work before computing is charged in steps of this part of the budget. */
const WORK_STEP = 1 / 256

/**
 * What is left of the budget decides where a run stops, so it is part of the ETag. Rounding up, to one step at least,
 * lets one input have one ETag however it is spelt.
 */
export function inWorkSteps(units: number, { limit }: Budget): number {
  const step = Math.ceil(limit * WORK_STEP)
  return Math.max(1, Math.ceil(units / step)) * step
}

/** The answer, if it takes little work. */
function probe({ limits, spent, compute }: Question): Response | undefined {
  const budget = new ProbeBudget(limits.workBudget, spent)
  try {
    const answer = compute(budget)
    return budget.isCutOff ? undefined : answer
  } catch (error) {
    if (budget.isCutOff) return undefined
    throw error
  }
}

function computeInFull(c: RouteContext, { limits, spent, compute }: Question): Response {
  const budget = new Budget(limits.workBudget)
  budget.record(spent)
  try {
    return compute(budget)
  } finally {
    discountWork(budget.spent - spent)
    if (isWorthProbing(limits.workBudget)) logEvent(c, 'computed', { work: Math.round(budget.spent) })
  }
}

/** Charges the request against the rate limit, unless the answer is one that was computed before. */
export async function cachedAnswer(c: RouteContext, question: Question): Promise<Response> {
  const { pattern, facts, limits, spent } = question
  const isHead = c.req.method === 'HEAD'
  const mayBeCostly = isWorthProbing(limits.workBudget)
  const patternBytes = pattern.words.buffer.byteLength
  const lease = new Lease()
  /** The answer takes the pattern's place among the bytes in flight. */
  const exchangeFor = (answer: Response): Response => {
    lease.end()
    return admit(answer)
  }

  try {
    lease.hold(patternBytes)
    const key = forbidsStoring(c) ? undefined : await keyOf([facts, limits, spent], pattern)
    const unchanged = notModified(c, key)
    if (unchanged) return unchanged

    const cheap = mayBeCostly || isHead ? probe(question) : undefined
    if (cheap) {
      exchangeFor(cheap)
      await charge(c)?.catch((refusal: unknown) => {
        discard(cheap)
        throw refusal
      })
      return tagged(cheap, key)
    }

    const cacheKey = mayBeCostly && hasCache() ? key : undefined
    const hit = cacheKey && (await lookUp(c, cacheKey))
    if (hit) {
      logEvent(c, 'cache-hit', {})
      return tagged(hit, key)
    }

    await charge(c)
    if (isHead) return tagged(new Response(null, { headers: { 'Content-Type': question.mediaType } }), key)
    // Room for the answer is made sure of first, so that no costly work is thrown away.
    if (mayBeCostly) lease.hold(patternBytes + limits.maxAnswerBytes)
    const answer = exchangeFor(computeInFull(c, question))
    if (cacheKey) await store(c, cacheKey, answer)
    return tagged(answer, key)
  } finally {
    lease.end()
  }
}

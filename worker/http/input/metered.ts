import { Budget } from '../../life/index.ts'
import { charge, limitedAddress } from '../access/rate-limit.ts'
import { isWorthProbing, ProbeBudget } from '../caching/probe.ts'
import type { RouteContext } from '../route.ts'
import { isSmall } from './body.ts'

/**
 * Reads an input whose answer may turn out to be a cache hit, which is free of the rate limit. Only a cheap reading
 * is: a kilobyte of gzip can take a second, so a costly one is charged before it is done. `read` may be called twice.
 */
export async function readMetered<Input>(
  c: RouteContext,
  workBudget: number,
  read: (request: Request, budget: Budget) => Promise<Input>,
): Promise<Input> {
  const request = c.req.raw
  if (!limitedAddress(c)) return read(request, new Budget(workBudget))
  const hasBody = request.method === 'POST'
  if (!hasBody || isSmall(request)) {
    if (!isWorthProbing(workBudget)) return read(request, new Budget(workBudget))
    const probe = new ProbeBudget(workBudget)
    try {
      const input = await read(hasBody ? (request.clone() as Request) : request, probe)
      if (!probe.isCutOff) return input
    } catch (error) {
      if (!probe.isCutOff) throw error
    }
  }
  await charge(c)
  return read(request, new Budget(workBudget))
}

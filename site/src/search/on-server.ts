/** A search on the server, which goes on whatever happens to the page. The page only follows it. */

import type { Census } from 'edgelife'
import type { SearchAnswer } from '../../../worker/api-types.ts'
import { ApiError, send, sendOnce, sleep } from '../player/api.ts'
import type { Plan } from './plan.ts'
import type { Listener, Run } from './run.ts'

/** Questions come more slowly as a search goes on, since each is a request that the operator pays for. */
const FIRST_POLL_MS = 500
const LAST_POLL_MS = 10_000
const POLL_GROWTH = 1.1

const RETRY_MS = 1500
const TIMEOUT_MS = 30_000

const CAUSES: Record<string, string> = {
  'budget-exceeded': 'that is as much work as the server gives one search',
  'memory-exceeded': 'the server has no room for more kinds of object',
}

const REFUSALS: Record<string, string> = {
  busy: 'The server is running all the searches that it can. Try again later, or search in this browser.',
  unreachable: 'The server cannot be reached. Check your connection, or search in this browser.',
}

const get = async <Answer>(path: string, method = 'GET'): Promise<Answer> =>
  (await sendOnce('', path, { method, signal: AbortSignal.timeout(TIMEOUT_MS) })).json()

export const areSearchesOpen = (): Promise<boolean> =>
  send('', 'limits')
    .then(async (answer) => (await answer.json()).searches === true)
    .catch(() => false)

/** The new search's id. @throws An Error in the visitor's words. */
export async function startOnServer({ seed, rule, symmetry, count }: Plan): Promise<string> {
  try {
    const body = JSON.stringify({ seed, rule, symmetry, count })
    const answer = await sendOnce('', 'searches', { method: 'POST', body, signal: AbortSignal.timeout(TIMEOUT_MS) })
    return ((await answer.json()) as SearchAnswer).id
  } catch (error) {
    const code = error instanceof ApiError ? error.code : 'unreachable'
    throw new Error(REFUSALS[code] ?? 'The server did not take the search. Search in this browser instead.')
  }
}

/** `soups` is how many the page has already. */
export function followOnServer(id: string, soups: number, listener: Listener): Run {
  let [isLeft, isStopping, known] = [false, false, soups]
  let wake = (): void => {}

  /** Whether the search still runs. */
  async function poll(): Promise<boolean> {
    const search = await get<SearchAnswer>(`searches/${id}`, isStopping ? 'DELETE' : 'GET')
    const census = Number(search.soups) > known ? await get<Census>(`searches/${id}/result`) : undefined
    if (isLeft) return search.status === 'running'
    if (census) listener.grew(census)
    known = census?.soups ?? known
    if (search.status === 'running') {
      if (!isStopping) listener.says('Searching on the server. It goes on there if you close this page.')
      return true
    }
    const cause = CAUSES[search.error?.code ?? ''] ?? 'the server had a fault'
    listener.ended(search.status === 'failed' ? `The search ended early: ${cause}.` : undefined)
    return false
  }

  /** Through any outage. A search that the visitor has stopped is followed until the server knows that. */
  async function follow(): Promise<void> {
    for (let pollMs = FIRST_POLL_MS; !isLeft || isStopping; pollMs = Math.min(LAST_POLL_MS, pollMs * POLL_GROWTH)) {
      let waitMs = pollMs
      try {
        if (!(await poll())) return
      } catch (error) {
        if (error instanceof ApiError && (error.status === 404 || error.status === 401)) {
          if (!isLeft)
            listener.ended('The server no longer offers this search. This is the census as it was last seen.')
          return
        }
        const fate = isStopping ? 'stops as soon as it can' : 'goes on there'
        if (!isLeft) listener.says(`The server cannot be reached. The search ${fate}. Trying again…`)
        waitMs = Math.max(RETRY_MS, pollMs)
      }
      await new Promise<void>((resolve) => {
        wake = resolve
        sleep(isStopping ? Math.min(waitMs, RETRY_MS) : waitMs).then(resolve)
      })
    }
  }

  listener.says('Asking the server about the search…')
  follow()
  return {
    stop() {
      isStopping = true
      listener.says('Stopping…')
      wake()
    },
    leave() {
      isLeft = true
    },
  }
}

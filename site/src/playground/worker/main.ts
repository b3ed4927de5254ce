/** The editor's Web Worker. With the library here, edits and downloads need no server and never stall the page. */

import '../../player/worker/no-eval.ts'
import { EdgelifeError } from 'edgelife'
import { Refusal } from './cells.ts'
import type { Reply, Request } from './client.ts'
import { TASKS } from './tasks.ts'

function failureOf(error: unknown): { message: string; code: string } {
  if (error instanceof EdgelifeError) return { message: error.message, code: error.code }
  return error instanceof Refusal
    ? { message: error.message, code: 'refused' }
    : { message: `The editor failed: ${error}`, code: 'refused' }
}

addEventListener('message', ({ data: { id, task, values } }: MessageEvent<Request>) => {
  try {
    postMessage({ id, result: Reflect.apply(TASKS[task], undefined, values) } satisfies Reply)
  } catch (error) {
    postMessage({ id, failure: failureOf(error) } satisfies Reply)
  }
})

/** The page's side of the editor's Web Worker. */

import { ApiError } from '../../player/api.ts'
import type { Tasks } from './tasks.ts'

export interface Request {
  readonly id: number
  readonly task: keyof Tasks
  readonly values: readonly unknown[]
}

export interface Reply {
  readonly id: number
  readonly result?: unknown
  readonly failure?: { readonly message: string; readonly code: string }
}

const NOT_LOADED = { message: 'The editor could not be loaded. Check your connection and try again.', code: 'refused' }

const waiting = new Map<number, (reply: Reply) => void>()
let worker: Worker | undefined
let requests = 0

/** After a failed download, the next call tries again. */
export function startWorker(): Worker {
  if (worker) return worker
  worker = new Worker(new URL('./main.ts', import.meta.url), { type: 'module' })
  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data)
  worker.onerror = (event) => {
    event.preventDefault()
    worker?.terminate()
    worker = undefined
    for (const [id, answer] of waiting) answer({ id, failure: NOT_LOADED })
  }
  return worker
}

export function ask<Name extends keyof Tasks>(
  task: Name,
  ...values: Parameters<Tasks[Name]>
): Promise<ReturnType<Tasks[Name]>> {
  const id = ++requests
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ result, failure }) => {
      waiting.delete(id)
      if (failure) reject(new ApiError(failure.message, failure.code))
      else resolve(result as ReturnType<Tasks[Name]>)
    })
    startWorker().postMessage({ id, task, values } satisfies Request)
  })
}

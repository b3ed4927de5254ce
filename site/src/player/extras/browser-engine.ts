/** The page's side of the engine's Web Worker. All players on a page share one worker for each server. */

import type { Source } from '../api.ts'
import { type Command, PROTOCOL, type Question, type Reply } from '../engines/protocol.ts'

const DOWNLOAD_MS = 30_000

const started = new Map<string, Promise<BrowserEngine | undefined>>()

/** Undefined if the page's policy or the server rules it out for good. @throws if the download failed. */
async function start(origin: string): Promise<BrowserEngine | undefined> {
  const url = new URL(`${origin}/v1/player-engine.js`, document.baseURI)
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) })
  if (response.status === 404) return undefined
  if (!response.ok) throw new Error(response.statusText)
  const script = await response.blob()
  // A worker's script must have the page's origin, which a blob does.
  const address = url.origin === location.origin ? url.href : URL.createObjectURL(script)
  let worker: Worker | undefined
  const isReady = await new Promise<boolean>((resolve) => {
    worker = new Worker(address)
    worker.onmessage = ({ data }) => resolve(data === PROTOCOL)
    worker.onerror = (event) => {
      event.preventDefault()
      resolve(false)
    }
  }).catch(() => false)
  URL.revokeObjectURL(address)
  if (worker && isReady) return new BrowserEngine(worker, () => started.delete(origin))
  worker?.terminate()
  return undefined
}

/** Undefined if it cannot be had. After a failed download the next call tries again. */
export function loadBrowserEngine(origin: string): Promise<BrowserEngine | undefined> {
  const engine = started.get(origin) ?? start(origin).catch(() => void started.delete(origin))
  started.set(origin, engine)
  return engine
}

export class BrowserEngine {
  isWorking = true
  readonly #worker: Worker
  readonly #listeners = new Map<number, (reply: Reply) => void>()
  #questions = 0

  constructor(worker: Worker, crashed: () => void) {
    this.#worker = worker
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#listeners.get(data.id)?.(data)
    worker.onerror = () => {
      this.isWorking = false
      worker.terminate()
      crashed()
      const error = { message: 'The engine in your browser stopped. Press Play to try again.', code: 'internal-error' }
      for (const [id, listener] of this.#listeners) listener({ id, error })
    }
  }

  /** A source that cannot be read is reported to whoever asks about it. */
  open(simulation: number, source: Source, origin: bigint): void {
    this.#post({ type: 'open', simulation, source, origin })
  }

  close(simulation: number): void {
    this.#post({ type: 'close', simulation })
  }

  /** `report` is told the generation that a long run has reached. */
  ask(simulation: number, question: Question, signal: AbortSignal, report?: (reached: bigint) => void) {
    signal.throwIfAborted()
    const id = ++this.#questions
    const { promise, resolve, reject } = Promise.withResolvers<Exclude<Reply, { reached: bigint }>>()
    const abandon = (): void => {
      this.#post({ type: 'abandon', id })
      reject(signal.reason)
    }
    signal.addEventListener('abort', abandon)
    this.#listeners.set(id, (reply) => {
      if ('reached' in reply) report?.(reply.reached)
      else resolve(reply)
    })
    this.#post({ type: 'ask', simulation, id, question })
    return promise.finally(() => {
      this.#listeners.delete(id)
      signal.removeEventListener('abort', abandon)
    })
  }

  #post(command: Command): void {
    this.#worker.postMessage(command)
  }
}

/** The page's side of the sandbox: it fetches a language, starts a worker for it in the frame, and can end that. */

import wasmUrl from 'pyodide/pyodide.asm.wasm?url'
import libraryUrl from 'pyodide/python_stdlib.zip?url'
import { unreachable } from '../../player/api.ts'
import { make } from '../../playground/dom.ts'
import { LANGUAGES, type Language } from '../exercises.ts'
import type { Command, Files, FrameCommand, LastReply, Reply } from './protocol.ts'

/** A frame that has not answered by then did not load, or has crashed. */
const FRAME_TIMEOUT_MS = 10_000
/** Pyodide reports nothing if it cannot compile. On a busy machine, WebKit can take over a minute to start it. */
const START_TIMEOUT_MS = 180_000

export type Answer = (LastReply | { readonly type: 'timeout' }) & { readonly printed: string }

/** Kept, so that a worker can be started again without a connection. */
const downloads = new Map<string, ArrayBuffer>()

async function download(url: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const kept = downloads.get(url)
  if (kept) return kept
  const fail = (): never => {
    signal.throwIfAborted()
    throw unreachable()
  }
  const response = await fetch(url, { signal }).catch(fail)
  if (!response.ok) throw new Error('A part of this page could not be loaded. Reload it, and run again.')
  const bytes = await response.arrayBuffer().catch(fail)
  downloads.set(url, bytes)
  return bytes
}

async function downloadRuntime(isPython: boolean, signal: AbortSignal): Promise<{ script: string; files: Files }> {
  const [script, wasm, library] = await Promise.all([
    download(`/sandbox/${isPython ? 'python' : 'javascript'}.js`, signal),
    isPython && download(wasmUrl, signal),
    isPython && download(libraryUrl, signal),
  ])
  const files: Files = wasm && library ? { 'pyodide.asm.wasm': wasm, 'python_stdlib.zip': library } : {}
  return { script: new TextDecoder().decode(script), files }
}

export class Sandbox {
  #frame: HTMLIFrameElement | undefined
  #worker: { readonly port: MessagePort; readonly isPython: boolean } | undefined

  /** Python is slow to start, so its worker is used again. JavaScript gets a new one, with fresh globals. */
  isReadyFor(language: Language): boolean {
    return language === 'python' && this.#worker?.isPython === true
  }

  async start(language: Language, signal: AbortSignal): Promise<void> {
    if (this.isReadyFor(language)) return
    this.stop()
    const isPython = language === 'python'
    const { script, files } = await downloadRuntime(isPython, signal)
    // A solution that takes all the memory can crash the frame, so an old one that is silent is replaced.
    const port = (this.#frame && (await this.#spawn(script, signal))) ?? (await this.#spawnInNewFrame(script, signal))
    this.#worker = { port, isPython }
    const answer = await this.ask({ type: 'start', files }, START_TIMEOUT_MS, signal)
    if (answer.type === 'ready') return
    const reason = answer.type === 'broken' ? answer.message : 'It took too long.'
    throw new Error(
      `This browser could not start ${LANGUAGES[language]}. ${reason} Run again, or try another language.`,
    )
  }

  /** The worker is ended if it breaks, if the time runs out, or if the signal aborts. */
  ask(command: Command, timeoutMs: number, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted()
    const port = this.#worker?.port
    if (!port) throw new Error('The sandbox has not been started.')
    return new Promise((resolve, reject) => {
      let printed = ''
      const finish = (reply: LastReply | { type: 'timeout' }): void => {
        clearTimeout(timer)
        signal.removeEventListener('abort', abort)
        if (reply.type === 'timeout' || reply.type === 'broken') this.stop()
        resolve({ ...reply, printed })
      }
      const abort = (): void => {
        clearTimeout(timer)
        this.stop()
        reject(signal.reason)
      }
      const timer = setTimeout(finish, timeoutMs, { type: 'timeout' })
      signal.addEventListener('abort', abort, { once: true })
      port.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.type === 'print') printed += data.text
        else finish(data)
      }
      port.postMessage(command)
    })
  }

  stop(): void {
    if (!this.#worker) return
    this.#worker.port.close()
    this.#worker = undefined
    this.#tell({})
  }

  /** An opaque origin cannot be named, so the target is `*`. */
  #tell(command: FrameCommand, ports: MessagePort[] = []): void {
    this.#frame?.contentWindow?.postMessage(command, '*', ports)
  }

  /** @returns The port of a new worker, unless the frame is silent. */
  async #spawn(script: string, signal: AbortSignal): Promise<MessagePort | undefined> {
    signal.throwIfAborted()
    const [receipt, worker] = [new MessageChannel(), new MessageChannel()]
    this.#tell({ script }, [receipt.port2, worker.port2])
    const hasAnswered = await new Promise<boolean>((resolve) => {
      receipt.port1.onmessage = () => resolve(true)
      setTimeout(resolve, FRAME_TIMEOUT_MS, false)
    })
    receipt.port1.close()
    signal.throwIfAborted()
    return hasAnswered ? worker.port1 : undefined
  }

  async #spawnInNewFrame(script: string, signal: AbortSignal): Promise<MessagePort> {
    this.#frame?.remove()
    const frame = make('iframe', { src: '/sandbox/frame', hidden: true, title: 'The sandbox that runs your code' })
    frame.sandbox.add('allow-scripts')
    this.#frame = frame
    await new Promise((resolve) => {
      frame.addEventListener('load', resolve)
      setTimeout(resolve, FRAME_TIMEOUT_MS)
      document.body.append(frame)
    })
    const port = await this.#spawn(script, signal)
    if (port) return port
    frame.remove()
    this.#frame = undefined
    throw unreachable()
  }
}

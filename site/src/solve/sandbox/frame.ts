/**
 * The script of the sandbox's frame. The frame has an opaque origin and a policy that allows no request, and a worker
 * that is made here from a blob inherits both.
 */

import type { FrameCommand } from './protocol.ts'

let running: { readonly worker: Worker; readonly url: string } | undefined

addEventListener('message', ({ source, data, ports: [receipt, workerPort] }: MessageEvent<FrameCommand>) => {
  if (source !== parent) return
  if (running) {
    running.worker.terminate()
    URL.revokeObjectURL(running.url)
    running = undefined
  }
  if (data.script === undefined) return
  const url = URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' }))
  running = { worker: new Worker(url), url }
  running.worker.postMessage(null, [workerPort])
  receipt.postMessage(null)
})

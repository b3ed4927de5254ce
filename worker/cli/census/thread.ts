/** A thread that tallies the ranges that it is sent. */

import { parentPort, Worker, workerData } from 'node:worker_threads'
import { type SoupRange, tallySoups } from '../../census/index.ts'
import { Budget } from '../../life/index.ts'

const ROLE = 'edgelife census'

/** Once bundled, this file is the whole command, which then runs only what is below. */
export const startThread = (): Worker => new Worker(new URL(import.meta.url), { workerData: ROLE })

if (workerData === ROLE) {
  parentPort?.on('message', (range: SoupRange) => parentPort?.postMessage(tallySoups(range, new Budget())))
}

/** A search on all of the visitor's cores. Ranges join the census in order, so it is always that of the first soups. */

import { type Census, type CensusOptions, mergeCensuses } from 'edgelife'
import type { Plan } from './plan.ts'
import type { Listener, Run } from './run.ts'

/** A range should take about this long, and the census grows as often. */
const RANGE_MS = 400

const FIRST_SOUPS = 4
const MOST_GROWTH = 4

const NOT_LOADED = 'The search could not be run. Check your connection, and try again.'

/** Workers outlive a run, so that a search can stop and go on without a connection. */
const idle = new Set<Worker>()

function newWorker(): Worker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  worker.addEventListener('error', (event) => {
    event.preventDefault()
    worker.terminate()
    idle.delete(worker)
  })
  return worker
}

/** Loads one worker now, so that it is here if the connection is cut. */
export const prepare = (): void => void idle.add(newWorker())

/** Undefined if the worker has failed, and is gone. */
function ask(range: CensusOptions): Promise<Census | undefined> {
  const [worker = newWorker()] = idle
  idle.delete(worker)
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Census>) => {
      idle.add(worker)
      resolve(data)
    }
    worker.onerror = () => resolve(undefined)
    worker.postMessage(range)
  })
}

export function runInBrowser({ seed, rule, symmetry, count }: Plan, from: Census, listener: Listener): Run {
  let [census, next, isOver, mergedAt] = [from, from.soups, false, 0]
  let cores = navigator.hardwareConcurrency || 2
  /** Ranges that are done, by their first soup, and those whose worker failed. */
  const done = new Map<number, Census>()
  const dropped: { start: number; count: number }[] = []
  let running = 0

  function merge(): void {
    const parts = [census]
    for (let part = done.get(census.soups), at = census.soups; part; part = done.get(at)) {
      parts.push(part)
      done.delete(at)
      at += part.soups
    }
    if (parts.length === 1) return
    mergedAt = performance.now()
    census = mergeCensuses(parts)
    listener.grew(census)
  }

  function end(ending?: string): void {
    if (isOver) return
    merge()
    isOver = true
    listener.ended(ending)
  }

  /** A core that fails leaves its range to the others. */
  async function work(): Promise<void> {
    running++
    for (let soups = FIRST_SOUPS; !isOver && (next < count || dropped.length > 0); ) {
      const range = dropped.pop() ?? { start: next, count: Math.min(soups, count - next) }
      next = Math.max(next, range.start + range.count)
      const began = performance.now()
      const part = await ask({ seed, rule, symmetry, ...range })
      if (isOver) return
      if (!part) {
        dropped.push(range)
        cores--
        break
      }
      done.set(range.start, part)
      soups = Math.ceil(part.soups * Math.min(MOST_GROWTH, RANGE_MS / (performance.now() - began)))
      if (performance.now() - mergedAt > RANGE_MS) merge()
    }
    running--
    if (cores === 0) end(NOT_LOADED)
    else if (running === 0 && dropped.length > 0) work()
    else if (running === 0) end()
    else if (dropped.length > 0) sayCores()
  }

  const sayCores = (): void => listener.says(`Searching on ${cores === 1 ? 'one core' : `${cores} cores`}.`)

  sayCores()
  for (let core = 0; core < cores; core++) work()
  return {
    stop: () => end(),
    leave() {
      if (!isOver) merge()
      isOver = true
    },
  }
}

/** Each feed's simulation in the browser's engine. */

import type { Engine } from '../engines/engines.ts'
import type { Answer, Question } from '../engines/protocol.ts'
import type { Feed } from '../frames/feed.ts'
import { grouped } from '../geometry.ts'
import type { BrowserEngine } from './browser-engine.ts'

/** It cannot go back before the offset `origin`. */
const simulations = new WeakMap<
  Feed,
  { readonly engine: BrowserEngine; readonly id: number; readonly origin: bigint }
>()
let opened = 0

export function closeSimulation(feed: Feed): void {
  const simulation = simulations.get(feed)
  simulation?.engine.close(simulation.id)
  simulations.delete(feed)
}

/** Opens a simulation first, from the feed's nearest state, unless it has one that can get there. */
async function askSimulation(
  feed: Feed,
  engine: BrowserEngine,
  question: Question,
  signal: AbortSignal,
  report?: (reached: bigint) => void,
): Promise<Answer> {
  let simulation = simulations.get(feed)
  if (simulation?.engine !== engine || question.offset < simulation.origin) {
    closeSimulation(feed)
    const [source, distance] = feed.nearest(question.offset)
    simulation = { engine, id: ++opened, origin: question.offset - distance }
    simulations.set(feed, simulation)
    engine.open(simulation.id, source, simulation.origin)
  }
  const reply = await engine.ask(simulation.id, question, signal, report)
  if ('error' in reply) return feed.refuse(reply.error)
  const { answer } = reply
  feed.world = answer.world
  feed.base = answer.frame.generation - question.offset
  return answer
}

/** `note` is told how a long run is going, in the viewer's words. Writing a file is not the viewer's wait. */
export const askerOf =
  (engine: BrowserEngine, signal: AbortSignal, note: (words: string) => void): Engine['ask'] =>
  (feed, question) =>
    askSimulation(feed, engine, question, signal, (reached) => {
      if (!question.file) note(`Working. At generation ${grouped(reached)}…`)
    })

/** If the browser's engine has been running, the API goes on from its state, which may be past any one request. */
export async function handOver(feed: Feed, offset: bigint, signal: AbortSignal): Promise<void> {
  const engine = simulations.get(feed)?.engine
  const latest = [...feed.frames.keys()].findLast((known) => known <= offset)
  if (engine?.isWorking && latest) {
    const { text } = await askSimulation(feed, engine, { offset: latest, file: { format: 'macrocell' } }, signal)
    feed.checkpoint(latest, text)
  }
  closeSimulation(feed)
}

/** The engine's Web Worker, served as `/v1/player-engine.js`. */

import './no-eval.ts'
import { EdgelifeError, readUniverse, Simulation } from 'edgelife'
import { type Command, PROTOCOL, type Reply } from '../engines/protocol.ts'
import { Seeker } from './seeker.ts'

/** A simulation answers one question at a time: `queue` ends when it has answered all that were asked. */
const simulations = new Map<number, { readonly seeker: () => Seeker; queue: Promise<void> }>()
const unanswered = new Set<number>()

const reply = (message: Reply, transfer: Transferable[] = []): void => postMessage(message, { transfer })

async function answer(seeker: () => Seeker, { id, question }: Extract<Command, { type: 'ask' }>): Promise<void> {
  try {
    if (!unanswered.has(id)) return
    for (const reached of seeker().seek(question.offset)) {
      reply({ id, reached })
      // Between slices, messages get their turn. One may abandon this question.
      await new Promise((resolve) => setTimeout(resolve))
      if (!unanswered.has(id)) return
    }
    const answer = seeker().describe(question)
    const { raster } = answer.frame
    reply({ id, answer }, raster ? [raster.cells.buffer] : [])
  } catch (error) {
    const { message, code } =
      error instanceof EdgelifeError ? error : { message: `The engine failed: ${error}`, code: 'internal-error' }
    reply({ id, error: { message, code } })
  } finally {
    unanswered.delete(id)
  }
}

addEventListener('message', ({ data: command }: MessageEvent<Command>) => {
  if (command.type === 'open') {
    let made: Seeker | undefined
    const seeker = (): Seeker => {
      made ??= new Seeker(command.source, command.origin)
      return made
    }
    simulations.set(command.simulation, { seeker, queue: Promise.resolve() })
  } else if (command.type === 'close') simulations.delete(command.simulation)
  else if (command.type === 'abandon') unanswered.delete(command.id)
  else {
    const simulation = simulations.get(command.simulation)
    if (!simulation) return
    unanswered.add(command.id)
    simulation.queue = simulation.queue.then(() => answer(simulation.seeker, command))
  }
})

// This throws where the page's policy forbids WebAssembly, and the player then stays on the API.
new Simulation(readUniverse({ pattern: 'glider' })).step()
postMessage(PROTOCOL)

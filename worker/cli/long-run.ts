/** A run without a budget. It goes in slices, so that it can show its progress and stop at Ctrl-C. */

import { setMaxListeners } from 'node:events'
import { existsSync } from 'node:fs'
import { createInterface } from 'node:readline/promises'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { writeState } from '../formats/index.ts'
import { LIMITS } from '../library/limits.ts'
import { Simulation } from '../library/simulation.ts'
import { Budget, type Universe } from '../life/index.ts'
import type { PatternInput } from '../operations/index.ts'
import { CommandError, Interrupted } from './errors.ts'
import { checkWritable, writeWhole } from './output.ts'
import { clearProgress, showProgress, tell } from './terminal.ts'

/** About a tenth of a second, which is how long Ctrl-C may wait. */
const SLICE_WORK = 1e8

/** `npx` and `timeout` pass a signal on, so one Ctrl-C can arrive twice. The second must not end the process. */
const ECHO_MS = 1000

export const grouped = (count: bigint | number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',')

/** Gives some work a signal, which Ctrl-C raises in place of ending the process. */
export async function untilInterrupted<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController()
  const interrupt = (): void => controller.abort()
  // Each of a census's threads listens, however many there are.
  setMaxListeners(0, controller.signal)
  process.on('SIGINT', interrupt)
  try {
    return await work(controller.signal)
  } finally {
    const stopListening = (): void => void process.off('SIGINT', interrupt)
    if (controller.signal.aborted) setTimeout(stopListening, ECHO_MS).unref()
    else stopListening()
    clearProgress()
  }
}

/** One for all of a command's patterns, since each has its own memory. */
let simulation: Simulation | undefined

/** The universe so many generations on, or where Ctrl-C stopped it. @throws MemoryExceededError */
export async function advance(universe: Universe, generations: bigint): Promise<Universe> {
  if (generations === 0n) return universe
  simulation ??= new Simulation(universe)
  const running = simulation
  running.load(universe)
  return untilInterrupted(async (signal) => {
    let done = running.step(generations, new Budget(SLICE_WORK))
    while (done < generations && !signal.aborted) {
      const [reached, target] = [universe.generation + done, universe.generation + generations]
      showProgress(() => `generation ${grouped(reached)} of ${grouped(target)} (${(100n * done) / generations}%)`)
      await nextTurn()
      if (!signal.aborted) done += running.step(generations - done, new Budget(SLICE_WORK))
    }
    return running.toUniverse()
  })
}

export function freeName(stem: string, ending: string): string {
  for (let copy = 1; ; copy++) {
    const name = `${stem}${copy > 1 ? `-${copy}` : ''}.${ending}`
    if (!existsSync(name)) return name
  }
}

/** Where there is nobody to ask, the answer is yes, since that loses nothing. */
async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY || process.stdin.readableEnded) return true
  const prompt = createInterface({ input: process.stdin, output: process.stderr })
  // Ctrl-C and Ctrl-D close it.
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('no')))
  const reply = await Promise.race([prompt.question(`${question} [Y/n] `).catch(() => 'no'), closed])
  prompt.close()
  return !/^\s*n/i.test(reply)
}

/** Longer generations would make too long a file name. */
const MOST_DIGITS_IN_NAME = 30

/** Offers to save a run that was stopped. It never goes to `--output`, where it would pass for the whole. */
export async function offerToSave(reached: Universe, target: bigint): Promise<never> {
  const { generation, pattern } = reached
  tell(`Stopped at generation ${grouped(generation)}, with population ${grouped(pattern.population)}.`)
  const chunks = writeState(reached, { limit: LIMITS.maxAnswerBytes, notes: reached.notes }, new Budget())
  if (!chunks) throw new CommandError('That generation is too large to save.')
  const isMacrocell = chunks[0][0] === '['.charCodeAt(0)
  const stem = String(generation).length > MOST_DIGITS_IN_NAME ? 'stopped' : `stopped-at-${generation}`
  const name = freeName(stem, isMacrocell ? 'mc' : 'rle')
  checkWritable(name)
  if (await confirm(`Save it as ${name}?`)) {
    writeWhole(name, chunks)
    tell(`Saved. To go on: edgelife evolve ${name} --until ${target}`)
  }
  throw new Interrupted()
}

/** As `advance`, but Ctrl-C ends the command. @param beyond The generations that the caller will run afterwards. */
export async function reach(universe: Universe, generations: bigint, beyond = 0n): Promise<Universe> {
  const end = await advance(universe, generations)
  const target = universe.generation + generations
  return end.generation < target ? offerToSave(end, target + beyond) : end
}

/** An input with the same answer, whose `start` has been run but for one generation, which a picture may compare with. */
export async function pastStart<Options extends { start?: bigint }>(
  input: PatternInput<Options>,
): Promise<PatternInput<Options>> {
  const { start = 0n } = input.options
  if (start <= 1n) return input
  return { ...input, universe: await reach(input.universe, start - 1n, 1n), options: { ...input.options, start: 1n } }
}

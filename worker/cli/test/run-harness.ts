/**
 * Runs a solution's function through the harness for its language, which is a small program that calls it.
 *
 * A harness gets a marker and the exercise's name as arguments. It reads all the cases from standard input, in the form
 * of `caseText`, before it loads the solution. It sends each message as a line of standard output: the marker, then
 * JSON. The marker is random, so all other output is the learner's own. The first message is `{}` once the solution has
 * loaded, and then comes a `Call` for each case. Either may be `{"error": "..."}` instead.
 */

import { randomUUID } from 'node:crypto'
import { type Call, judgeCall } from '../../exercises/calls.ts'
import type { ExerciseCase } from '../../exercises/cases.ts'
import { MIB } from '../../life/index.ts'
import { Capture, Child, type CommandLine } from './child.ts'
import { failure, type Outcome, UnusableSolution } from './outcome.ts'
import { caseText, PRINTS_KEPT, type Session } from './session.ts'

type Message = Call & { readonly error?: string }

/** For starting the runtime, and for whatever the file does at its top level. */
const LOAD_SECONDS = 20

/** Several times what the largest board that can be checked takes. */
const MAX_MESSAGE = 16 * MIB

/** Splits a harness's output into the learner's prints and the messages, which are undefined if too long to keep. */
function splitter(marker: string, print: (text: string) => void, receive: (message: Message | undefined) => void) {
  let pending = ''
  let message: Capture | undefined
  const add = (text: string): void => {
    pending += text
    for (;;) {
      const at = pending.indexOf(message ? '\n' : marker)
      if (at < 0) break
      const before = pending.slice(0, at)
      pending = pending.slice(at + (message ? 1 : marker.length))
      if (message) {
        message.add(before)
        receive(message.isCut ? undefined : parse(message.text))
      } else print(before)
      message = message ? undefined : new Capture(MAX_MESSAGE, 'start')
    }
    // The end may be the first half of a marker.
    flush(message ? 0 : marker.length)
  }
  const flush = (kept = 0): void => {
    const end = Math.max(0, pending.length - kept)
    const take = message?.add ?? print
    take(pending.slice(0, end))
    pending = pending.slice(end)
  }
  return { add, flush }
}

function parse(text: string): Message {
  try {
    return JSON.parse(text)
  } catch {
    return { error: 'It was still printing, from another thread, after it had returned.' }
  }
}

/** Adds to `outcomes` until the cases are done or the process ends. It adds at least one, or throws. */
async function runUntilEnd(harness: CommandLine, cwd: string, session: Session, outcomes: Outcome[]): Promise<void> {
  const { exercise, cases, limit, progress } = session
  const marker = randomUUID()
  let printed = new Capture(PRINTS_KEPT, 'end')
  let loaded: Message | undefined

  function outcomeOf(message: Message | undefined, one: ExerciseCase): Outcome {
    if (!message) return failure('not-a-board', `The answer is over ${MAX_MESSAGE / MIB} MiB.`, printed.text)
    if (message.error !== undefined) return failure('crashed', message.error, printed.text)
    return { ...judgeCall(message, one, exercise === 'bounded'), printed: printed.text }
  }

  function receive(message: Message | undefined): void {
    if (!loaded) loaded = message ?? {}
    else {
      limit.endedInTime()
      progress(outcomes.push(outcomeOf(message, cases[outcomes.length])))
    }
    printed = new Capture(PRINTS_KEPT, 'end')
    // A timer or a thread of the solution's would keep it running.
    if (loaded.error !== undefined || outcomes.length === cases.length) child.stop()
    else child.allow(limit.start())
  }

  const print = (text: string): void => printed.add(text)
  const output = splitter(marker, print, receive)
  const input = cases.slice(outcomes.length).map(caseText).join('')
  const child = new Child([...harness, marker, exercise], { input, cwd, stdout: output.add, stderr: print })
  const ending = await child.allow(LOAD_SECONDS).ended
  output.flush()

  const ended = `It ended the process with ${ending.failure ?? 'exit status 0'}`
  if (!loaded) {
    const fault = ending.timedOut ? `It was still running after ${LOAD_SECONDS} s` : ended
    throw new UnusableSolution(`${fault}, before its function was called.\n${printed.text}`.trim())
  }
  if (loaded.error !== undefined) throw new UnusableSolution(loaded.error)
  if (outcomes.length === cases.length) return
  const { text } = printed
  outcomes.push(ending.timedOut ? failure('timed-out', limit.timedOut(), text) : failure('crashed', `${ended}.`, text))
  progress(outcomes.length)
}

/** A case that ends the process, or never ends, is followed by a new process for the rest. */
export async function runHarness(harness: CommandLine, cwd: string, session: Session): Promise<Outcome[]> {
  const outcomes: Outcome[] = []
  while (outcomes.length < session.cases.length) await runUntilEnd(harness, cwd, session, outcomes)
  return outcomes
}

/** The processes and folders of a test. None outlives the command, whether it ends, fails or is interrupted. */

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import { CommandError, reasonOf } from '../errors.ts'

export type CommandLine = readonly [program: string, ...args: string[]]

const HAS_PROCESS_GROUPS = process.platform !== 'win32'

/** A process that has left its group can hold the pipes open for ever, so they get only this long to drain. */
const DRAIN_MS = 1000

/** In the order of their making. */
const cleanUps = new Set<() => void>()
let isWatching = false

/** Gives a function that cleans up now, and sees that it is called before the command ends. */
function atEnd(cleanUp: () => void): () => void {
  if (!isWatching) {
    isWatching = true
    process.on('exit', () => {
      for (const pending of [...cleanUps].reverse()) pending()
    })
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
      process.on(signal, () => process.exit(128 + constants.signals[signal]))
    }
  }
  cleanUps.add(cleanUp)
  return () => cleanUps.delete(cleanUp) && cleanUp()
}

export async function withFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'edgelife-test-'))
  const remove = atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  try {
    return await use(folder)
  } finally {
    remove()
  }
}

/** Keeps the start or the end of a stream that may never stop. */
export class Capture {
  text = ''
  isCut = false
  readonly #most: number
  readonly #keeps: 'start' | 'end'

  constructor(most: number, keeps: 'start' | 'end') {
    this.#most = most
    this.#keeps = keeps
  }

  readonly add = (more: string): void => {
    if (this.isCut && this.#keeps === 'start') return
    this.text += more
    if (this.text.length <= this.#most) return
    this.text = this.#keeps === 'start' ? this.text.slice(0, this.#most) : this.text.slice(-this.#most)
    this.isCut = true
  }
}

export class MissingProgram extends CommandError {}

export interface Ending {
  readonly timedOut: boolean
  /** Such as "exit status 1" or "signal SIGSEGV". Undefined after a success. */
  readonly failure: string | undefined
}

interface ChildOptions {
  readonly input?: string
  readonly cwd?: string
  readonly env?: Readonly<Record<string, string>>
  stdout(text: string): void
  stderr(text: string): void
}

/** A process in a group of its own, so that whatever it starts ends with it. */
export class Child {
  /** Rejects with `MissingProgram` or another `CommandError` if it cannot start. */
  readonly ended: Promise<Ending>
  readonly stop: () => void
  #timer: NodeJS.Timeout | undefined
  #timedOut = false
  #hasExited = false

  constructor([program, ...args]: CommandLine, { input = '', cwd, env, stdout, stderr }: ChildOptions) {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: HAS_PROCESS_GROUPS })
    this.stop = atEnd(() => killGroup(child))
    child.stdout.setEncoding('utf8').on('data', stdout)
    child.stderr.setEncoding('utf8').on('data', stderr)
    // A program need not read its input.
    child.stdin.on('error', () => {}).end(input)
    this.ended = new Promise((resolve, reject) => {
      child.on('error', (error: NodeJS.ErrnoException) => {
        const Refusal = error.code === 'ENOENT' ? MissingProgram : CommandError
        reject(new Refusal(`Cannot run ${program}: ${reasonOf(error)}.`))
      })
      child.on('exit', () => {
        this.#hasExited = true
        this.stop()
        clearTimeout(this.#timer)
        // The immediate lets the pipes be read once more, if this process was too busy to.
        const closePipes = () => [child.stdout, child.stderr].map((pipe) => pipe.destroy())
        this.#timer = setTimeout(() => setImmediate(closePipes), DRAIN_MS)
      })
      child.on('close', (status, signal) => {
        this.stop()
        clearTimeout(this.#timer)
        const failure = signal ? `signal ${signal}` : status ? `exit status ${status}` : undefined
        resolve({ timedOut: this.#timedOut, failure })
      })
    })
  }

  /** Stops it this long from now, in place of any earlier limit. */
  allow(seconds: number): this {
    if (this.#hasExited) return this
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#timedOut = true
      this.stop()
    }, seconds * 1000)
    return this
  }
}

function killGroup(child: ChildProcessWithoutNullStreams): void {
  if (child.pid === undefined) return
  try {
    process.kill(HAS_PROCESS_GROUPS ? -child.pid : child.pid, 'SIGKILL')
  } catch {
    // All of the group has ended already.
  }
}

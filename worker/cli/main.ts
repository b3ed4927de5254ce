#!/usr/bin/env node
/** The `edgelife` command. */

import { isMainThread } from 'node:worker_threads'
import { COMMANDS } from './commands/index.ts'
import { EXIT, Interrupted, reportError } from './errors.ts'
import { runProgram } from './program.ts'

function statusAfter(error: unknown): number {
  if (error instanceof Interrupted) return EXIT.interrupted
  // A reader such as `head` has seen all that it wants, and there is nothing to tell.
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'EPIPE') return EXIT.closedPipe
  reportError(error)
  return EXIT.error
}

const abort = (error: unknown): never => process.exit(statusAfter(error))

// The threads of a census load the bundle too.
if (isMainThread) {
  process.on('uncaughtException', abort)
  process.stdout.on('error', abort)
  process.stderr.on('error', () => {})
  // Output to a pipe may still be on its way, so the process is left to end by itself.
  process.exitCode = await runProgram(COMMANDS, process.argv.slice(2)).catch(statusAfter)
}

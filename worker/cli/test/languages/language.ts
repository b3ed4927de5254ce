import { Capture, Child, type CommandLine, MissingProgram } from '../child.ts'
import { UnusableSolution } from '../outcome.ts'

export interface SourceFile {
  /** Absolute. */
  readonly path: string
  readonly text: string
  /** The function to call, as the file spells it. */
  readonly functionName: string
}

export interface Language {
  readonly name: string
  /** Of its files, without the dot. */
  readonly endings: readonly string[]
  /** Matches its comments and strings, in which a function's name counts for nothing. */
  readonly inert: RegExp
  /** For the learner whose file has neither function. */
  readonly signatures: { readonly inPlace: string; readonly returning: string }
  /**
   * Builds the solution and its harness (see run-harness.ts) in an empty folder, and gives the command to run there.
   * @throws CommandError if the compiler is missing, UnusableSolution if it refuses the file.
   */
  prepare(file: SourceFile, folder: string): Promise<CommandLine>
}

export const C_LIKE_INERT = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g

const BUILD_SECONDS = 120
const MESSAGES_KEPT = 3000

async function runTool(command: CommandLine, cwd: string, env?: Record<string, string>) {
  const output = new Capture(MESSAGES_KEPT, 'start')
  const child = new Child(command, { cwd, env, stdout: output.add, stderr: output.add })
  return { ...(await child.allow(BUILD_SECONDS).ended), output: output.text.trim() }
}

/** What a command such as `go version` prints, or undefined if the tool is missing or does not work. */
export async function askTool(command: CommandLine, cwd: string, env?: Record<string, string>) {
  try {
    const { failure, output } = await runTool(command, cwd, env)
    return failure ? undefined : output
  } catch (error) {
    if (error instanceof MissingProgram) return undefined
    throw error
  }
}

/** @param tidy Takes from the compiler's messages what is about the harness or the folder. */
export async function compile(
  command: CommandLine,
  folder: string,
  tidy: (messages: string) => string,
  env?: Record<string, string>,
): Promise<void> {
  const { timedOut, failure, output } = await runTool(command, folder, env)
  if (timedOut) throw new UnusableSolution(`It was still being compiled after ${BUILD_SECONDS} s.`)
  if (failure) throw new UnusableSolution(`It does not compile.\n${tidy(output).trim()}`)
}

/** What a command is. To add one, write it in commands/ and list it in commands/index.ts. */

import type * as z from 'zod'
import type { PlainFields } from '../operations/input/plain-arguments.ts'

export interface Invocation {
  /** The arguments that are not flags. */
  readonly operands: readonly string[]
  /** The flags that were given, under their fields' names, ready for an operation. Files have been read. */
  readonly fields: PlainFields
  readonly json: boolean
  /** The path after `--output`. */
  readonly output: string | undefined
}

export interface Command {
  readonly name: string
  readonly summary: string
  /** By their syntax: `<required>`, `[optional]` or `[several...]`. */
  readonly operands: Readonly<Record<string, string>>
  /** Each becomes a flag, with its description as its help. */
  readonly fields: z.ZodObject
  /** Help for the fields whose own description does not hold on the command line. */
  readonly descriptions?: Readonly<Record<string, string>>
  /** Whether it takes `--json`. */
  readonly hasJson: boolean
  /** The endings that `--output` takes, without the dot. With none, there is no such flag. */
  readonly endings: readonly string[]
  /** Without the leading `edgelife`. */
  readonly examples: readonly string[]
  /** Resolves to the exit status. @throws CommandError, EdgelifeError */
  run(invocation: Invocation): Promise<number>
}

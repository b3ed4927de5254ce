/** Tests a program over standard input and output, with a process for each case. */

import type { Board } from '../../exercises/board.ts'
import { rowsOf } from '../../exercises/check/flat-board.ts'
import { EdgelifeError, MIB } from '../../life/index.ts'
import { PlainArguments } from '../../operations/input/plain-arguments.ts'
import { contextFor } from '../answers.ts'
import { Capture, Child, type CommandLine } from './child.ts'
import { failure, type Outcome } from './outcome.ts'
import { caseText, PRINTS_KEPT, type Session } from './session.ts'

const MAX_OUTPUT = 4 * MIB

const readBoard = (output: string): Board =>
  rowsOf(new PlainArguments({ output }).printedBoard('output', contextFor('reading the output')))

/** What comes before an empty line may be the program's own notes. */
function readLastBoard(output: string): Board {
  try {
    return readBoard(output)
  } catch (error) {
    const paragraphs = output.trimEnd().split(/\n\r?\n/)
    if (paragraphs.length === 1) throw error
    return readBoard(paragraphs[paragraphs.length - 1])
  }
}

function outcomeOf({ text, isCut }: Capture, printed: string, { exercise }: Session): Outcome {
  if (isCut) return failure('not-a-board', `The output is over ${MAX_OUTPUT / MIB} MiB.`, printed)
  if (text.trim() === '') {
    // A loop over the rows of a board with no cells prints nothing.
    if (exercise === 'infinite') return { actual: [[]], printed }
    return failure('not-a-board', 'Nothing was printed on standard output.', printed)
  }
  try {
    return { actual: readLastBoard(text), printed }
  } catch (error) {
    if (!(error instanceof EdgelifeError)) throw error
    const detail = `${error.message} Print any notes of your own on standard error.`
    return failure('not-a-board', detail, printed + text.slice(-PRINTS_KEPT))
  }
}

export async function runCommand(command: CommandLine, session: Session): Promise<Outcome[]> {
  const { cases, limit, progress } = session
  const outcomes: Outcome[] = []
  for (const one of cases) {
    const [output, notes] = [new Capture(MAX_OUTPUT, 'start'), new Capture(PRINTS_KEPT, 'end')]
    const child = new Child(command, { input: caseText(one), stdout: output.add, stderr: notes.add })
    const ending = await child.allow(limit.start()).ended
    if (ending.timedOut) outcomes.push(failure('timed-out', limit.timedOut(), notes.text))
    else {
      limit.endedInTime()
      const crash = ending.failure && failure('crashed', `It ended with ${ending.failure}.`, notes.text)
      outcomes.push(crash || outcomeOf(output, notes.text, session))
    }
    progress(outcomes.length)
  }
  return outcomes
}

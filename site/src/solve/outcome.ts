/** What came of one case: whether the solution kept to the exercise's terms, and whether its board is right. */

import type { Board } from '../check/verdict.ts'
import { cellName, counted } from '../check/words.ts'
import type { Call, Snapshot } from './sandbox/protocol.ts'

export interface Case {
  readonly name: string
  readonly board: Board
  readonly generations: number
  readonly expected: Board
  /** The mistake that the case is made to catch. */
  readonly exposes?: string
}

/** A failure that leaves no board to compare. */
export interface Fault {
  readonly title: string
  readonly message: string
  readonly line?: number
}

export type Outcome =
  | { readonly type: 'right' }
  | { readonly type: 'wrong'; readonly actual: Board }
  | { readonly type: 'fault'; readonly fault: Fault }

const areSame = (a: Snapshot, b: Snapshot): boolean => JSON.stringify(a) === JSON.stringify(b)
const fault = (title: string, message: string): Outcome => ({ type: 'fault', fault: { title, message } })

/** Why a value is not a board, if it is not. */
function shapeFaultOf(value: Snapshot): string | undefined {
  if (typeof value !== 'object') return `Your function returned ${value}, where a list of rows is needed.`
  for (const [y, row] of value.entries()) {
    if (typeof row !== 'object') return `Row ${y} is ${row}, where a list of cells is needed.`
    const width = (value[0] as readonly Snapshot[]).length
    if (row.length !== width) return `Row ${y} has ${counted(row.length, 'cell')}, but row 0 has ${width}.`
    const x = row.findIndex((cell) => typeof cell !== 'number')
    if (x >= 0) return `The cell in ${cellName({ x, y })} is ${row[x]}, where the number 0 or 1 is needed.`
  }
  return undefined
}

export function outcomeOf({ board, expected }: Case, { returned, argument }: Call, isInPlace: boolean): Outcome {
  const isUnchanged = areSame(argument, board)
  if (!isInPlace && !isUnchanged) {
    return fault(
      'The input was changed',
      `Your function must leave \`cells\` as it is, but afterwards that was \`${excerptOf(argument)}\`. ` +
        'Work on a copy, and copy each row too: a copy of the outer list still shares its rows.',
    )
  }
  const result = isInPlace ? argument : returned
  if (areSame(result, expected)) return { type: 'right' }
  if (isInPlace && isUnchanged && typeof returned === 'object' && !areSame(returned, board)) {
    return fault(
      'A new board is returned',
      `Your function returned ${areSame(returned, expected) ? 'the right' : 'a new'} board, but left \`board\` as it ` +
        'was. This exercise ignores what is returned: write each new cell into `board` itself.',
    )
  }
  const shapeFault = shapeFaultOf(result)
  return shapeFault ? fault('The result is not a board', shapeFault) : { type: 'wrong', actual: result as Board }
}

const MAX_EXCERPT = 120

function excerptOf(value: Snapshot): string {
  const characters = [...JSON.stringify(value).slice(0, 2 * MAX_EXCERPT)]
  return characters.slice(0, MAX_EXCERPT).join('') + (characters.length > MAX_EXCERPT ? '…' : '')
}

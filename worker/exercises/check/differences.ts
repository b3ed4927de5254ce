/** The cells that a learner got wrong, and what the rule says of each. */

import { CENTRE, countNeighbours, type LifeLikeRule, NEIGHBOURHOODS, typicalNeighbourhood } from '../../life/index.ts'
import type { Attempt, Task } from './attempt.ts'
import type { FlatBoard } from './flat-board.ts'

export const MAX_DIFFERENCES = 1000

/** `death` is for rules under which a cell can die of neither too few neighbours nor too many. */
export const REASONS = ['underpopulation', 'survival', 'overpopulation', 'reproduction', 'stays-dead', 'death'] as const

export type Reason = (typeof REASONS)[number]

/** `neighbours`, `reason` and `explanation` are there after a single generation. */
export interface Difference {
  /** With `y`, an index into `expected`. */
  readonly x: number
  readonly y: number
  readonly expected: number
  readonly actual: number
  /** How many live neighbours the cell had. */
  readonly neighbours?: number
  /** The part of the rule that decides the cell. */
  readonly reason?: Reason
  readonly explanation?: string
}

const OUTCOMES: Readonly<Record<Reason, string>> = {
  underpopulation: 'dies of underpopulation',
  survival: 'survives',
  overpopulation: 'dies of overpopulation',
  reproduction: 'comes alive',
  'stays-dead': 'stays dead',
  death: 'dies',
}

/** The bits of the cells that a rule looks at. A hexagonal or a von Neumann rule ignores some of the eight. */
function neighbourMaskOf(rule: LifeLikeRule): number {
  if (rule.class !== 'table') return NEIGHBOURHOODS - 1
  let mask = 0
  for (let bit = 1; bit < NEIGHBOURHOODS; bit *= 2) {
    if (rule.table.some((next, neighbourhood) => next !== rule.table[neighbourhood ^ bit])) mask |= bit
  }
  return mask
}

function reasonFor({ table, class: ruleClass }: LifeLikeRule, neighbourhood: number): Reason {
  const lives = table[neighbourhood] === 1
  if ((neighbourhood & CENTRE) === 0) return lives ? 'reproduction' : 'stays-dead'
  if (lives) return 'survival'
  const survivable = [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((count) => table[typicalNeighbourhood(true, count)] === 1)
  if (ruleClass === 'table' || survivable.length === 0) return 'death'
  const neighbours = countNeighbours(neighbourhood)
  if (neighbours < Math.min(...survivable)) return 'underpopulation'
  return neighbours > Math.max(...survivable) ? 'overpopulation' : 'death'
}

/** The 3 x 3 square around a place, as rule.ts numbers it. Unless the edges wrap, the place may lie just outside. */
function neighbourhoodAt({ width, height, cells }: FlatBoard, x: number, y: number, wraps: boolean): number {
  let bits = 0
  for (let dy = -1; dy <= 1; dy++) {
    const row = wraps ? (y + dy + height) % height : y + dy
    for (let dx = -1; dx <= 1; dx++) {
      const column = wraps ? (x + dx + width) % width : x + dx
      bits = (bits << 1) | (row >= 0 && row < height && column >= 0 && column < width ? cells[row * width + column] : 0)
    }
  }
  return bits
}

function withReasons(
  differences: readonly Difference[],
  { board, frame }: Attempt,
  { rule, edges }: Task,
): Difference[] {
  const mask = neighbourMaskOf(rule)
  // On the infinite plane `expected` is cropped, so its corner is not the board's.
  const [left, top] = [Number(frame?.x ?? 0), Number(frame?.y ?? 0)]
  return differences.map((difference) => {
    const neighbourhood = neighbourhoodAt(board, left + difference.x, top + difference.y, edges === 'wrap')
    const neighbours = countNeighbours(neighbourhood & mask)
    const reason = reasonFor(rule, neighbourhood)
    const explanation =
      `This cell was ${neighbourhood & CENTRE ? 'alive' : 'dead'} with ${neighbours} live ` +
      `${neighbours === 1 ? 'neighbour' : 'neighbours'}${rule.class === 'table' ? ' in this arrangement' : ''}, ` +
      `so it ${OUTCOMES[reason]}.`
    return { ...difference, neighbours, reason, explanation }
  })
}

/** In reading order, for an `actual` of the right size. */
export function findDifferences(attempt: Attempt, task: Task): { differences: Difference[]; differenceCount: number } {
  const { expected, actual, generations } = attempt
  const first: Difference[] = []
  let differenceCount = 0
  for (let i = 0; i < expected.cells.length; i++) {
    if (expected.cells[i] === actual.cells[i] || differenceCount++ >= MAX_DIFFERENCES) continue
    const [x, y] = [i % expected.width, Math.floor(i / expected.width)]
    first.push({ x, y, expected: expected.cells[i], actual: actual.cells[i] })
  }
  return { differences: generations === 1n ? withReasons(first, attempt, task) : first, differenceCount }
}

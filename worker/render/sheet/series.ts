/** The generations that a sheet shows, and what is drawn of each. Each is run again for each thing that is asked of it. */

import { paintPattern } from '../../engine/view.ts'
import type { Frame } from '../../frames/frame.ts'
import { type Schedule, seek, visitFrames } from '../../frames/sequence.ts'
import {
  type Box,
  type Budget,
  backgroundOf,
  InvalidRequestError,
  isLifeLike,
  Pattern,
  quote,
  type Universe,
} from '../../life/index.ts'
import { combine } from '../../life/tree/combine.ts'
import { type Layer, plainLayer } from '../canvas.ts'
import { union } from '../framing.ts'
import type { Layout } from '../layout.ts'
import { MIN_COUNTED_CELL, type StillOptions } from '../options.ts'
import { viewIn } from '../view.ts'
import { CHANGING_ALIVE, CHANGING_DEAD, type Inks, TEXT, TEXT_ON_ALIVE, TEXT_ON_CHANGING } from './inks.ts'
import { forEachCount } from './neighbours.ts'
import type { Contents, Count } from './sheet.ts'

export interface Series {
  /** Both schedules count from this. */
  readonly base: Universe
  readonly shown: Schedule
  /** What the shown generations are compared with. It lacks the first if that has no past. */
  readonly compared: Schedule | undefined
}

/** Refuses the teaching marks where they would mislead. */
function checkMarks(universe: Universe, { changes, neighbours }: StillOptions): void {
  const { rule } = universe
  const refuse = (field: 'changes' | 'neighbours', reason: string): never => {
    throw new InvalidRequestError(`${field} cannot be drawn under ${quote(rule.name)}: ${reason}. Leave it out.`, field)
  }
  if ((changes || neighbours) && backgroundOf(universe) !== undefined) {
    const reason = 'off a finite grid its picture is of the cells that differ from the background, not of the live ones'
    refuse(changes ? 'changes' : 'neighbours', reason)
  }
  if (changes && rule.states > 2) refuse('changes', `the colours are needed for its ${rule.states} states`)
  if (neighbours && !isLifeLike(rule) && rule.class !== 'generations') {
    refuse('neighbours', 'it does not go by a count of the nearest cells')
  }
}

export function seriesOf(
  initial: Universe,
  options: StillOptions,
  count: number,
  step: bigint,
  budget: Budget,
): Series {
  checkMarks(initial, options)
  const { start = 0n, changes } = options
  const lead = changes === 'previous' && start > 0n ? 1n : 0n
  const base = seek(initial, start - lead, budget)
  const shown = { start: lead, step, count }
  if (!changes) return { base, shown, compared: undefined }
  if (changes === 'next' || lead > 0n) return { base, shown, compared: { ...shown, start: 1n - lead } }
  return { base, shown, compared: count > 1 ? { start: step - 1n, step, count: count - 1 } : undefined }
}

function collect<T>(
  base: Universe,
  schedule: Schedule | undefined,
  budget: Budget,
  take: (frame: Frame, index: number) => T,
): T[] {
  const taken: T[] = []
  if (schedule) visitFrames(base, schedule, budget, (frame, index) => taken.push(take(frame, index)) > 0)
  return taken
}

/** The box around all that will be drawn. */
export const boundsOf = ({ base, shown, compared }: Series, budget: Budget): Box | null =>
  [shown, compared].flatMap((schedule) => collect(base, schedule, budget, ({ bounds }) => bounds)).reduce(union, null)

function checkRoomForCounts({ window, scale, columns, width }: Layout): void {
  if (scale === 1n && width >= columns * MIN_COUNTED_CELL) return
  throw new InvalidRequestError(
    `neighbours needs ${MIN_COUNTED_CELL} pixels for each cell, but ${window.width} x ${window.height} cells are to ` +
      `be drawn ${width} pixels wide. Ask for a larger size, or a smaller window.`,
    'neighbours',
  )
}

function countsIn(frame: Frame, base: Universe, window: Box, changing: Pattern, budget: Budget): Count[] {
  const columns = Number(window.width)
  const isChanging = new Uint8Array(columns * Number(window.height))
  paintPattern(changing, isChanging, { window, scale: 1n }, budget)
  const counts: Count[] = []
  forEachCount(frame, base, window, budget, (column, row, neighbours, isAlive) => {
    const inkIfAlive = isChanging[row * columns + column] ? TEXT_ON_CHANGING : TEXT_ON_ALIVE
    counts.push({ column, row, neighbours, ink: isAlive ? inkIfAlive : TEXT })
  })
  return counts
}

export function contentsOf(
  { base, shown, compared }: Series,
  layout: Layout,
  inks: Inks,
  hasCounts: boolean,
  budget: Budget,
): Contents[] {
  if (hasCounts) checkRoomForCounts(layout)
  const others = collect(base, compared, budget, (frame) => viewIn(frame, layout, budget))
  return collect(base, shown, budget, (frame, index) => {
    const cells = viewIn(frame, layout, budget)
    const other: Pattern | undefined = others[index - (shown.count - others.length)]
    const changing = other ? combine(cells, other, 'difference', budget) : Pattern.EMPTY
    const layers: Layer[] = [{ pattern: cells, inks: inks.ofStates }]
    if (other) {
      layers.push(plainLayer(changing, CHANGING_ALIVE))
      layers.push(plainLayer(combine(other, cells, 'difference', budget), CHANGING_DEAD))
    }
    const counts = hasCounts ? countsIn(frame, base, layout.window, changing, budget) : []
    return { generation: frame.generation, layers, counts }
  })
}

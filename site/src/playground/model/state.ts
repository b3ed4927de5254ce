/** The playground's state as plain data. The address, links, downloads, snippets, undo and storage all come from it. */

import type { Source } from '../../player/api.ts'
import type { Colouring, EngineChoice } from '../../player/attributes.ts'
import type { CameraState } from '../../player/life-player.ts'

/** A pattern, some generations on. */
export interface Moment {
  /** As it was opened or last edited. */
  readonly source: Source
  readonly elapsed: bigint
  /** A file of the same pattern at some other `elapsed`, which saves running it again from the start. */
  readonly checkpoint?: { readonly elapsed: bigint; readonly pattern: string }
}

/** Where Undo or Redo leads. */
export interface Step extends Moment {
  /** Whether another pattern altogether lies across this step, so that the camera must be fitted again. */
  readonly reframes: boolean
}

/** A run on the server. It has no `id` until the server has taken it. */
export interface Job {
  readonly id?: string
  readonly source: Source
  /** The generation of `source`. */
  readonly first: bigint
  readonly target: bigint
}

export interface Options {
  readonly engine: EngineChoice
  readonly colour: Colouring
  /** Generations a second. */
  readonly speed: number
  /** Of a random fill, from 0 to 1. */
  readonly density: number
}

export interface State {
  readonly moment: Moment
  readonly past: readonly Step[]
  readonly future: readonly Step[]
  readonly options: Options
  /** Whether the visitor chose the view, so that links and pictures keep it. */
  readonly hasOwnView: boolean
  /** The generation that a jump is on its way to. */
  readonly goal?: bigint
  readonly job?: Job
}

/** The state, with the two things that the player holds. */
export interface Snapshot extends State {
  readonly camera: CameraState
  readonly isPlaying: boolean
}

/** A density near 3/8 gives Life's longest-lived soups. */
export const DEFAULT_OPTIONS: Options = { engine: 'auto', colour: 'plain', speed: 20, density: 0.38 }

const MAX_STEPS = 200
const MAX_HISTORY_CHARACTERS = 64e6

export const charactersOf = ({ source, checkpoint }: Moment): number =>
  (source.pattern ?? String(source.board ?? source.points)).length +
  (source.ruleFile?.length ?? 0) +
  (checkpoint?.pattern.length ?? 0)

/** The latest steps that fit in so many characters. */
export function latestSteps(steps: readonly Step[], characters: number): Step[] {
  let room = characters
  const last = steps.findLastIndex((step) => {
    room -= charactersOf(step)
    return room < 0
  })
  return steps.slice(last + 1).slice(-MAX_STEPS)
}

/** The new step is kept, however large. */
export const withStep = (steps: readonly Step[], step: Step): Step[] => [
  ...latestSteps(steps, MAX_HISTORY_CHARACTERS),
  step,
]

export const isSameSource = (a: Source, b: Source): boolean => a === b || JSON.stringify(a) === JSON.stringify(b)

/** A link's fields are all text. A JSON body, and the library, want arrays and numbers. */
export function withTypedFields(source: Source): Source {
  const typed = Object.entries(source).map(([name, value]) => {
    if (typeof value !== 'string' || !['board', 'points', 'parts', 'width', 'height'].includes(name))
      return [name, value]
    try {
      // Whole numbers past 2^53 stay exact only as text.
      return [name, JSON.parse(value.replace(/(?<=[[,]\s*)-?\d{16,}(?=\s*[\],])/g, '"$&"'))]
    } catch {
      return [name, value]
    }
  })
  return Object.fromEntries(typed)
}

/**
 * What the browser keeps. A record is JSON under `edgelife-playground:` and an id, with whole numbers as text.
 * Records of version 1 must open in every later release: add members, or raise the version and migrate.
 */

import { jsonOf, type Source } from '../../player/api.ts'
import { DEFAULT_OPTIONS, latestSteps, type Moment, type Snapshot, type Step } from './state.ts'

export interface Saved extends Snapshot {
  readonly savedAt: number
  /** What a list of boards calls it. */
  readonly title: string
  /** The page's own pattern, left as it opened. It is nobody's work, so the page opens with it afresh. */
  readonly isDemo: boolean
  /** On the tab's shelf, the queries that the page's address has lately had. */
  readonly addresses?: readonly string[]
}

/** `tab` lasts through reloads and Back, and no other tab sees it. `device` outlasts the tab. */
export type Shelf = 'tab' | 'device'

export type Outcome = 'saved' | 'full' | 'forbidden'

/** A value as JSON gives it back. */
type Stored<T> = T extends bigint ? string : T extends object ? { [Key in keyof T]: Stored<T[Key]> } : T

const VERSION = 1
const PREFIX = 'edgelife-playground:'
const MAX_RECORDS = 12
/** Browsers allow a site about five million characters on each shelf. */
const HISTORY_CHARACTERS = 200_000

/** @throws where the visitor's settings forbid storage. */
const storageOf = (shelf: Shelf): Storage => (shelf === 'tab' ? sessionStorage : localStorage)

function sourceOf(source: Stored<Source>): Source {
  if (source.pattern || source.board || source.points) return source
  throw new TypeError('The record has no cells.')
}

const momentOf = ({ source, elapsed, checkpoint }: Stored<Moment>): Moment => ({
  source: sourceOf(source),
  elapsed: BigInt(elapsed),
  checkpoint: checkpoint && { elapsed: BigInt(checkpoint.elapsed), pattern: checkpoint.pattern },
})

const stepOf = (step: Stored<Step>): Step => ({ ...momentOf(step), reframes: step.reframes })

function parse(text: string): Saved | undefined {
  try {
    const { version, ...record }: Stored<Saved> & { version: number } = JSON.parse(text)
    const { camera, goal, job } = record
    if (version !== VERSION || !(camera.zoom > 0) || !Number.isFinite(camera.dx + camera.dy)) return undefined
    return {
      ...record,
      moment: momentOf(record.moment),
      past: record.past.map(stepOf),
      future: record.future.map(stepOf),
      options: { ...DEFAULT_OPTIONS, ...record.options },
      camera: { ...camera, x: BigInt(camera.x), y: BigInt(camera.y) },
      goal: goal === undefined ? undefined : BigInt(goal),
      job: job && { id: job.id, source: sourceOf(job.source), first: BigInt(job.first), target: BigInt(job.target) },
    }
  } catch {
    return undefined
  }
}

/** Ids begin with the time, so they sort by age. */
export const newId = (): string => `${Date.now()}-${Math.random().toString(36).slice(2)}`

const keysOn = (storage: Storage): string[] =>
  Object.keys(storage)
    .filter((key) => key.startsWith(PREFIX))
    .sort()

/** `unreadable` if it is damaged, or from a later release. */
export function read(shelf: Shelf, id: string): Saved | 'unreadable' | undefined {
  try {
    const text = storageOf(shelf).getItem(PREFIX + id)
    return text === null ? undefined : (parse(text) ?? 'unreadable')
  } catch {
    return undefined
  }
}

/** The latest first. */
export function list(shelf: Shelf): Saved[] {
  try {
    const storage = storageOf(shelf)
    return keysOn(storage)
      .flatMap((key) => parse(storage.getItem(key) ?? '') ?? [])
      .sort((a, b) => b.savedAt - a.savedAt)
  } catch {
    return []
  }
}

function tryToSet(storage: Storage, key: string, text: string): boolean {
  try {
    storage.setItem(key, text)
    return true
  } catch {
    return false
  }
}

/** Makes room by removing other records, the oldest first. If even that is not enough, they are put back. */
function setInPlaceOfOthers(storage: Storage, key: string, text: string): boolean {
  const removed = new Map<string, string>()
  for (const other of keysOn(storage).filter((other) => other !== key)) {
    removed.set(other, storage.getItem(other) ?? '')
    storage.removeItem(other)
    if (tryToSet(storage, key, text)) return true
  }
  for (const [other, its] of removed) tryToSet(storage, other, its)
  return false
}

/** Where room is short, the history goes first, then the checkpoint, which can be run again, then older records. */
export function write(shelf: Shelf, id: string, saved: Saved): Outcome {
  let storage: Storage
  try {
    storage = storageOf(shelf)
    for (const oldest of keysOn(storage).slice(0, -MAX_RECORDS)) if (oldest !== PREFIX + id) storage.removeItem(oldest)
  } catch {
    return 'forbidden'
  }
  const textOf = (characters: number, moment: Moment): string => {
    const [past, future] = [saved.past, saved.future].map((steps) => latestSteps(steps, characters))
    return jsonOf({ version: VERSION, ...saved, moment, past, future })
  }
  const [key, bare] = [PREFIX + id, { ...saved.moment, checkpoint: undefined }]
  const isSaved =
    tryToSet(storage, key, textOf(HISTORY_CHARACTERS, saved.moment)) ||
    tryToSet(storage, key, textOf(0, saved.moment)) ||
    tryToSet(storage, key, textOf(0, bare)) ||
    setInPlaceOfOthers(storage, key, textOf(0, bare))
  return isSaved ? 'saved' : 'full'
}

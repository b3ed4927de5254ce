/**
 * The check page's fields, which outlast a reload and Back, and which a link can set. They are kept for the tab, in
 * `sessionStorage` under `edgelife.check.v1.FIELD`, as plain text.
 */

import { byId } from '../playground/dom.ts'
import { EXERCISES } from '../solve/exercises.ts'

const FIELDS = ['exercise', 'board', 'actual', 'edges', 'generations', 'rule'] as const
const PREFIX = 'edgelife.check.v1.'

type Field = (typeof FIELDS)[number]

export const field = (name: Field) => byId<HTMLInputElement>(name)

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage)
  } catch {
    // The page works as well in a browser that refuses storage.
  }
}

export const saveFields = (): void =>
  withStorage((storage) => {
    for (const name of FIELDS) storage.setItem(PREFIX + name, field(name).value)
  })

export function setFields(values: Partial<Record<Field, string>>): void {
  for (const name of FIELDS) field(name).value = values[name] ?? field(name).value
  saveFields()
}

/** `edges` and `exercise` each take either's words, so `?edges=torus` means `?exercise=wrap`. */
function fieldsOfLink(query: URLSearchParams): Partial<Record<Field, string>> {
  const word = (query.get('edges') ?? query.get('exercise'))?.trim().toLowerCase()
  const [exercise, { edges = undefined } = {}] =
    Object.entries(EXERCISES).find(([name, { edges }]) => word === name || word === edges) ?? []
  return { exercise, edges, generations: query.get('generations') ?? undefined, rule: query.get('rule') ?? undefined }
}

/** A link's choices hold when it is followed. After a reload or Back, the learner's own do. */
export function restoreFields(): void {
  const saved: Partial<Record<Field, string>> = {}
  withStorage((storage) => {
    for (const name of FIELDS) saved[name] = storage.getItem(PREFIX + name) ?? undefined
  })
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const linked = fieldsOfLink(new URLSearchParams(location.search))
  const isReturn = arrival?.type === 'reload' || arrival?.type === 'back_forward'
  for (const values of isReturn ? [linked, saved] : [saved, linked]) setFields(values)
}

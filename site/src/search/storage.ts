/**
 * What the browser keeps. A record is a `Saved` as JSON, with `version`, under `edgelife-search:` and the search's name.
 * Records of version 1 must open in every later release: add members, or raise the version and migrate.
 */

import type { Census } from 'edgelife'
import { nameOf, type Plan } from './plan.ts'

export interface Saved {
  readonly plan: Plan
  /** In the browser it is always that of the first soups, so it says by itself where to go on. */
  readonly census: Census
  /** Of a search on the server, until that has ended and its whole census is here. */
  readonly id?: string
  /** Why a search on the server ended before its last soup, in the visitor's words. */
  readonly ending?: string
  readonly savedAt: number
}

const VERSION = 1
const PREFIX = 'edgelife-search:'
const MAX_RECORDS = 12

/** Browsers allow a site about five million characters, and the playground needs its share. */
const MAX_CHARACTERS = 3e6

function parse(text: string | null): Saved | undefined {
  try {
    const { version, ...saved }: Saved & { version: number } = JSON.parse(text ?? '')
    const { plan, census } = saved
    const hasLists = census.census.every(({ samples }) => samples.length > 0) && Array.isArray(census.unsettled)
    return version === VERSION && hasLists && census.soups >= 0 && census.seed === plan.seed ? saved : undefined
  } catch {
    return undefined
  }
}

function textAt(key: string): string | null {
  try {
    return localStorage.getItem(key)
  } catch {
    return null
  }
}

export const read = (plan: Plan): Saved | undefined => parse(textAt(PREFIX + nameOf(plan)))

/** The latest first. */
export function list(): Saved[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) && parse(textAt(key))) || [])
      .sort((a, b) => b.savedAt - a.savedAt)
  } catch {
    return []
  }
}

/** Makes room for one more search, at the cost of the oldest. */
function removeOldest(): void {
  for (const { plan } of list().slice(MAX_RECORDS - 1)) localStorage.removeItem(PREFIX + nameOf(plan))
}

export function remove(plan: Plan): void {
  localStorage.removeItem(PREFIX + nameOf(plan))
}

/** False if the browser is full or forbids it, or a later release has the place. What was kept before then stays. */
export function write(saved: Saved): boolean {
  const key = PREFIX + nameOf(saved.plan)
  const before = textAt(key)
  if (Number(/^\{"version":(\d+)/.exec(before ?? '')?.[1]) > VERSION) return false
  // Another tab may run the same search, and be further on.
  if (saved.plan.where === 'browser' && (parse(before)?.census.soups ?? 0) > saved.census.soups) return true
  const text = JSON.stringify({ version: VERSION, ...saved })
  if (text.length > MAX_CHARACTERS) return false
  try {
    if (before === null) removeOldest()
    localStorage.setItem(key, text)
    return true
  } catch {
    return false
  }
}

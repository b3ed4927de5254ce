/** What a visitor asks for, and how the page's address says it. */

import type { Census } from 'edgelife'

export type Series = Pick<Census, 'seed' | 'rule' | 'symmetry'>

export interface Plan extends Series {
  readonly count: number
  readonly where: 'browser' | 'server'
}

export const COUNTS = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9]

export const DEFAULT_PLAN = { rule: 'B3/S23', symmetry: 'C1', count: 1e5, where: 'browser' } as const

/** Ends in a character that is no digit, so that one can see where a soup's number begins. */
export const newSeed = (): string => `${Math.random().toString(36).slice(2, 10)}_`

/** Plans that differ only in their count are one search, which goes on from where it is. */
export const nameOf = ({ where, rule, symmetry, seed }: Plan): string => JSON.stringify([where, rule, symmetry, seed])

export function queryOf({ seed, rule, symmetry, count, where }: Plan): string {
  return `?${new URLSearchParams({ rule, symmetry, seed, count: String(count), ...(where === 'server' && { where }) })}`
}

/** Undefined if the query names no search. Its rule, symmetry and seed are checked when the search starts. */
export function planIn(search: string): Plan | undefined {
  const query = new URLSearchParams(search)
  if (!['seed', 'rule', 'symmetry'].some((name) => query.has(name))) return undefined
  const count = Number(query.get('count'))
  return {
    seed: query.get('seed') ?? newSeed(),
    rule: query.get('rule') ?? DEFAULT_PLAN.rule,
    symmetry: (query.get('symmetry')?.replace(' ', '+') ?? DEFAULT_PLAN.symmetry) as Series['symmetry'],
    count: Number.isInteger(count) && count >= 1 && count <= Math.max(...COUNTS) ? count : DEFAULT_PLAN.count,
    where: query.get('where') === 'server' ? 'server' : 'browser',
  }
}

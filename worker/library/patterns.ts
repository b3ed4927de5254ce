import { Budget, InvalidRequestError, show } from '../life/index.ts'
import { getPatternOperation, listPatternsOperation } from '../operations/index.ts'
import type { NamedPattern } from '../patterns/index.ts'
import { checkOptions, contextOf } from './arguments.ts'

export type { NamedPattern, PatternKind } from '../patterns/index.ts'

function checkText(value: string, name: string): string {
  if (typeof value === 'string') return value
  throw new InvalidRequestError(`${name} is ${show(value)}. Pass text, such as "glider".`, name)
}

export interface ListOptions {
  /** `true`: only the best-known entries, which suit a menu. `false`: only the others. */
  readonly classic?: boolean
  /** `true`: also the entries of other rules than Conway's, which have a `rule`. */
  readonly allRules?: boolean
}

const ListFields = listPatternsOperation.fields.pick({ classic: true, allRules: true })

/** Copies of the library's entries: all of Conway's rule, or those that hold every word of `query`, the best first. */
export function listPatterns(query?: string): NamedPattern[]
export function listPatterns(query: string | undefined, options?: ListOptions): NamedPattern[]
export function listPatterns(query = '', options: ListOptions = {}): NamedPattern[] {
  // `queries.map(listPatterns)` passes an index.
  const input = {
    ...checkOptions(ListFields, typeof options === 'number' ? {} : options),
    q: checkText(query, 'query'),
  }
  return structuredClone(listPatternsOperation.run(input, contextOf(new Budget())))
}

/**
 * A copy of the library's entry for a name or an alias. To run it, use `readUniverse({ pattern: name })`.
 * @throws UnknownPatternError with the nearest names.
 */
export function getPattern(name: string): NamedPattern {
  return structuredClone(getPatternOperation.run({ name: checkText(name, 'name') }, contextOf(new Budget())))
}

import * as z from 'zod'
import * as soups from '../census/index.ts'
import type { Symmetry } from '../formats/soup.ts'
import { Budget, InvalidRequestError, quote, show } from '../life/index.ts'
import { censusOperation } from '../operations/index.ts'
import { choiceField } from '../operations/schemas/fields.ts'
import { checkOptions, contextOf, type Integer, LibraryArguments } from './arguments.ts'

export type { Census, CensusFormat, SampledEntry } from '../census/index.ts'

export interface CensusOptions {
  /** Each soup's own seed is this text with the soup's number appended, as in apgsearch. */
  readonly seed: string
  /** The number of the first soup. Default 0. */
  readonly start?: Integer
  /** How many soups to run. Default 100. */
  readonly count?: Integer
  /** Any two-state rule on the eight nearest cells, without B0. Default `B3/S23`. */
  readonly rule?: string
  /** Default `C1`. */
  readonly symmetry?: Symmetry
}

/**
 * Runs random soups until they settle, and counts the objects that they leave. Where the budget ends there are fewer
 * `soups` than `count`. The result is plain data, fit for `postMessage` and for JSON.
 *
 * @throws BudgetExceededError if the budget does not suffice for the first soup.
 * @example census({ seed: 'k_abc', count: 10 }).soups // 10
 */
export function census(options: CensusOptions, budget: Budget = new Budget()): soups.Census {
  const context = contextOf(budget)
  const given = new LibraryArguments(options, censusOperation.fields)
  return censusOperation.run(censusOperation.read(given, context), context)
}

function checkCensus(value: soups.Census, name: string): soups.Census {
  const { seed, soups: count, census: entries, unsettled }: Partial<soups.Census> = value ?? {}
  if (typeof seed === 'string' && typeof count === 'number' && Array.isArray(entries) && Array.isArray(unsettled)) {
    return value
  }
  throw new InvalidRequestError(`${name} is ${show(value)}, but no Census. Pass what census returned.`, name)
}

/**
 * The census of several ranges of soups together, which must not overlap. However a range is split, and in whatever
 * order the parts are merged, the result is the same.
 *
 * @throws InvalidRequestError if there are none, or they differ in seed, rule or symmetry.
 * @example mergeCensuses([0, 10].map((start) => census({ seed: 'k_abc', start, count: 10 }))).soups // 20
 */
export function mergeCensuses(censuses: readonly soups.Census[]): soups.Census {
  if (!Array.isArray(censuses) || censuses.length === 0) {
    throw new InvalidRequestError(`censuses is ${show(censuses)}. Pass an array of one census or more.`, 'censuses')
  }
  const [first, ...others] = censuses.map((one, i) => checkCensus(one, `censuses[${i}]`))
  for (const member of ['seed', 'rule', 'symmetry'] as const) {
    const stray = others.find((other) => other[member] !== first[member])
    if (!stray) continue
    const fault = `One census has the ${member} ${quote(first[member])}, and another ${show(stray[member])}.`
    throw new InvalidRequestError(`${fault} Merge only those of one seed, rule and symmetry.`, 'censuses')
  }
  return soups.censusOfTally(soups.mergeTallies(censuses.map(soups.tallyOfCensus)), first)
}

const Format = z.object({ format: choiceField(soups.CENSUS_FORMATS) })

/** A census as a file: a table with a row for each object, or the text in which apgsearch saves a haul. */
export function writeCensus(result: soups.Census, format: soups.CensusFormat): string {
  return soups.writeCensus(checkCensus(result, 'census'), checkOptions(Format, { format }).format)
}

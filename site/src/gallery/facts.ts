/** The figures on a pattern's card. They are worked out at build time. */

import { analyze, Budget, type NamedPattern, readUniverse } from 'edgelife'
import { cellsOf, countOf, heatOf } from './figures.ts'

/** A longer list of objects is summed up. */
const MAX_KINDS_LISTED = 2

/** A figure that costs more is left out, to keep the build short. */
const WORK_PER_PATTERN = 1e9

function detailsOf({ name, kind }: NamedPattern): (string | undefined)[] {
  const analysis = analyze(readUniverse({ pattern: name }), { details: true }, new Budget(WORK_PER_PATTERN))
  const { details } = analysis
  const { output = [] } = details
  const objects = output.reduce((sum, { count }) => sum + count, 0)
  const made = output.length > MAX_KINDS_LISTED ? `${objects} objects` : output.map(countOf).join(' and ')
  const speed = analysis.kind === 'spaceship' ? analysis.speed : details.speed
  return [speed, cellsOf(details), heatOf(details), made && `${kind === 'gun' ? 'Fires' : 'Leaves'} ${made} a period`]
}

/** The description of an entry that is no classic already holds its computed figures. */
export function factsOf(pattern: NamedPattern): string[] {
  const { kind, classic, period, lifespan, discoverer, year } = pattern
  const hasPeriod = period !== undefined && kind !== 'still-life'
  return [
    hasPeriod && `Period ${period.toLocaleString('en')}`,
    lifespan && `Lives ${lifespan.toLocaleString('en')} ${lifespan === 1 ? 'generation' : 'generations'}`,
    ...(classic && period ? detailsOf(pattern) : []),
    [discoverer, year].filter(Boolean).join(', '),
  ].filter((fact): fact is string => Boolean(fact))
}

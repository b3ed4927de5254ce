/**
 * Guessing the period of a pattern's machinery from its population. That is the same wherever a puffer or a rake has got
 * to, and its periodic part shows through a good deal of chaos. A wrong guess costs time, and never changes a cell.
 */

import type { Budget } from '../life/index.ts'

/** Generations between samples, which hides the blinkers and the common spaceships. */
export const SAMPLE_GAP = 4
/** Enough to see a period of 60 twice. They double until the period is plain, or these limits are met. */
const FEWEST_SAMPLES = 34
const MOST_SAMPLES = FEWEST_SAMPLES * 16
const MOST_WORK = 3_000_000

/** In generations. */
export const SHORTEST_WATCH: number = FEWEST_SAMPLES * SAMPLE_GAP

/** In samples. A lag is tried only if it leaves this many pairs to compare. */
const LONGEST_LAG = 120
const FEWEST_PAIRS = 16

/** A correlation of this much is beyond doubt. A weaker one must be so many standard deviations of pure noise. */
const PLAIN = 0.9
const LEAST_DEVIATIONS = 6
/** Each multiple of a period fits about as well as it does. So the shortest lag wins that has this share of the best fit. */
const NEARLY_BEST = 0.85

const WORK_PER_PAIR = 2

export interface PeriodGuess {
  /** In generations. */
  readonly period: number
  /** Whether it explains nearly all of the population's changes, so that there is little chaos. */
  readonly isPlain: boolean
}

interface Fit {
  readonly lag: number
  readonly pairs: number
  readonly correlation: number
}

const differences = (series: readonly number[]): number[] => series.slice(1).map((value, i) => value - series[i])

function fitAt(series: readonly number[], lag: number): Fit {
  let [product, early, late] = [0, 0, 0]
  for (let i = lag; i < series.length; i++) {
    product += series[i - lag] * series[i]
    early += series[i - lag] * series[i - lag]
    late += series[i] * series[i]
  }
  // A series of zeros fits itself perfectly.
  const correlation = early + late === 0 ? 1 : product / Math.max(1, Math.sqrt(early * late))
  return { lag, pairs: series.length - lag, correlation }
}

function bestFit(populations: readonly number[], budget: Budget): Fit {
  // Differencing twice takes away steady growth, and the slow drift of chaos.
  const series = differences(differences(populations))
  const lags = Math.min(LONGEST_LAG, series.length - FEWEST_PAIRS)
  budget.record(lags * series.length * WORK_PER_PAIR)
  const fits = Array.from({ length: lags }, (_, i) => fitAt(series, i + 1))
  const best = fits.reduce((a, b) => (b.correlation > a.correlation ? b : a))
  return fits.find(({ correlation }) => correlation >= best.correlation * NEARLY_BEST) ?? best
}

/** Undefined if no period stands out. `sample` advances by SAMPLE_GAP and returns the population. */
export function guessPeriod(sample: () => number, budget: Budget): PeriodGuess | undefined {
  const spentBefore = budget.spent
  const populations: number[] = []
  const mayGoOn = (): boolean => populations.length < FEWEST_SAMPLES || budget.spent - spentBefore < MOST_WORK
  for (let count = FEWEST_SAMPLES; ; count *= 2) {
    while (populations.length < count && mayGoOn()) populations.push(sample())
    const { lag, pairs, correlation } = bestFit(populations, budget)
    const guess = { period: lag * SAMPLE_GAP, isPlain: correlation >= PLAIN }
    if (guess.isPlain) return guess
    if (count === MOST_SAMPLES || !mayGoOn()) {
      return correlation * Math.sqrt(pairs) >= LEAST_DEVIATIONS ? guess : undefined
    }
  }
}

/** What `analyze` answers. */

import type { Box } from '../life/index.ts'

export interface Displacement {
  readonly x: bigint
  readonly y: bigint
}

/** After `period` generations the same cells are back, moved by `displacement`. */
export interface Recurrence {
  readonly period: bigint
  readonly displacement: Displacement
}

export interface CensusEntry {
  /** Catagolue's label `ov_`, with the prefix's letter and number, stands in for an object too large to spell. */
  readonly apgcode: string
  readonly name?: string
  readonly count: number
}

/** The input itself recurs. */
export interface Recurs extends Recurrence {
  readonly kind: 'still-life' | 'oscillator' | 'spaceship'
  readonly certain: true
  /** Of a spaceship, such as `c/4 diagonal`. */
  readonly speed?: string
  /** Absent if the pattern is too large to spell, or recurs only thanks to its grid's edges. */
  readonly apgcode?: string
  readonly name?: string
  /** On a finite grid: the generations after which every cell is back in place. */
  readonly cycle?: bigint
}

export interface Dies {
  readonly kind: 'dies'
  readonly certain: true
  /** The first empty generation. Like every generation, it counts on from the universe's own. */
  readonly lifespan: bigint
}

export interface Settles {
  readonly kind: 'settles'
  readonly certain: true
  /** The generation from which on there are only the objects of the census, each going its own way. */
  readonly lifespan: bigint
  readonly population: bigint
  /** By count descending, then by apgcode. Absent if what is left repeats as a whole but cannot be taken apart. */
  readonly census?: readonly CensusEntry[]
  /** On a finite grid: the generations after which every cell is back in place. */
  readonly cycle?: bigint
}

/** Growth is seen to last, not proved to. */
export interface Grows {
  readonly kind: 'grows'
  readonly certain: false
  readonly growth: 'linear' | 'quadratic' | 'other'
  /** Of the whole, so a common multiple where parts have periods of their own, as a breeder and its guns do. */
  readonly period?: bigint
}

export interface Undecided {
  readonly kind: 'undecided'
  readonly certain: false
  readonly generation: bigint
  readonly population: bigint
}

export type Analysis = Recurs | Dies | Settles | Grows | Undecided

/**
 * The figures of a LifeWiki infobox. Each is absent where it does not apply, or where the pattern is too large or the
 * budget too small to work it out.
 */
export interface Details {
  /** Of the input as it stands, by Catagolue's names, such as `D4_+1`. */
  readonly symmetry?: string
  /** Of what recurs, as are those down to `census`: the least over one period. */
  readonly minPopulation?: bigint
  readonly maxPopulation?: bigint
  /** The mean number of cells that change in a generation. */
  readonly heat?: number
  /** The fewest generations after which it is back in any orientation. */
  readonly mod?: bigint
  /** With `maxRule`: the outer-totalistic rules without B0 between which it evolves the same way. */
  readonly minRule?: string
  readonly maxRule?: string
  /** Its separate objects. */
  readonly census?: readonly CensusEntry[]
  /** Of what recurs in place, as are the volatilities: the box around all phases. */
  readonly envelope?: Box
  /** Of the cells that ever live, the share that change. */
  readonly volatility?: number
  /** Of the cells that ever live, the share that change with the full period. */
  readonly strictVolatility?: number
  /** Of a gun or a puffer: how far it moves in one period. A gun's is zero. */
  readonly displacement?: Displacement
  /** Of a puffer, such as `c/2 orthogonal`. */
  readonly speed?: string
  /** Of a gun or a puffer: the objects that it sends out or leaves behind in each period. */
  readonly output?: readonly CensusEntry[]
}

export type DetailedAnalysis = Analysis & { readonly details: Details }

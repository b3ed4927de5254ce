import type { Box } from '../life/index.ts'

/** The figures that an engine is chosen by. A `Pattern` has them too. */
export interface Measures {
  readonly population: bigint
  readonly bounds: Box | null
  /** Roughly how many 16 x 16 squares hold a live cell. */
  readonly leafCount: number | bigint
}

import { encodeApgcode } from '../../formats/index.ts'
import type { Budget, Rule } from '../../life/index.ts'
import { nameOfApgcode } from '../../patterns/index.ts'
import { ANALYSING } from '../attempt.ts'
import type { Orbit } from './orbit.ts'
import { keyOf, patternOf, pointsIn, shapeOf } from './shape.ts'
import { geometryOf } from './symmetry.ts'

/** The boxes of all phases together. It bounds the work, and the code at some tens of kilobytes. */
const MAX_SPELT_AREA = 2 ** 21

const WORK_PER_CODE = 15_000

function prefixOf({ phases, dx, dy }: Orbit): string {
  if (dx !== 0 || dy !== 0) return `q${phases.length}`
  return phases.length === 1 ? `s${phases[0].cells.length}` : `p${phases.length}`
}

/** What Catagolue calls an object that is too large to spell. */
export const labelOf = (orbit: Orbit): string => `ov_${prefixOf(orbit)}`

/**
 * The shortest code of any phase in any orientation, and of those the first in ASCII order; undefined if too large.
 * Only the rule's own symmetries count as orientations, so the code always reads back as the same object.
 */
export function apgcodeOf(orbit: Orbit, rule: Rule, budget: Budget): string | undefined {
  if (orbit.phases.reduce((area, { width, height }) => area + width * height, 0) > MAX_SPELT_AREA) return undefined
  let best: string | undefined
  for (const phase of orbit.phases) {
    const points = pointsIn(phase)
    const images = geometryOf(rule).symmetries.map((transform) => shapeOf(points.map(transform), budget))
    for (const image of new Map(images.map((shape) => [keyOf(shape), shape])).values()) {
      budget.spend(WORK_PER_CODE, ANALYSING)
      const code = encodeApgcode(patternOf(image, budget), budget)
      if (best === undefined || code.length < best.length || (code.length === best.length && code < best)) best = code
    }
  }
  return `x${prefixOf(orbit)}_${best}`
}

/** The library's names hold for B3/S23 alone: the same cells may be another object under another rule. */
export function named(apgcode: string, rule: Rule): { apgcode: string; name?: string } {
  const name = rule.class === 'conway' ? nameOfApgcode(apgcode) : undefined
  return name ? { apgcode, name } : { apgcode }
}

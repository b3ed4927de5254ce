import type { Budget, Rule } from '../../life/index.ts'
import type { Orbit } from '../objects/orbit.ts'
import { areAlike, pointsIn, shapeOf } from '../objects/shape.ts'
import { geometryOf } from '../objects/symmetry.ts'

/** The fewest generations after which the first phase is back, in any orientation that the rule treats alike. */
export function modOf({ phases }: Orbit, rule: Rule, budget: Budget): bigint {
  const points = pointsIn(phases[0])
  const images = geometryOf(rule).symmetries.map((transform) => shapeOf(points.map(transform), budget))
  const time = phases.findIndex((phase, i) => i > 0 && images.some((image) => areAlike(image, phase)))
  return BigInt(time < 0 ? phases.length : time)
}

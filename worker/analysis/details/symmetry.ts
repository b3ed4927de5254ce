import type { Budget, Pattern } from '../../life/index.ts'
import { sameCells } from '../../life/tree/combine.ts'
import { type Transform, transform } from '../../life/tree/transform.ts'

/**
 * Catagolue's name for the turns and flips that leave the cells as they are; undefined if there are no cells.
 * Its last digit says where the centre or the axis lies: 1 on a cell, 2 on an edge, 4 on a corner.
 */
export function symmetryOf(pattern: Pattern, budget: Budget): string | undefined {
  const { bounds } = pattern
  if (!bounds) return undefined
  const has = (name: Transform): boolean => sameCells(pattern, transform(pattern, name, bounds, budget), budget)
  const [across, down] = [bounds.width, bounds.height].map((side) => (side % 2n === 0n ? 2 : 1))
  const isSquare = bounds.width === bounds.height
  if (!has('rot180')) {
    if (has('flip-x')) return `D2_+${across}`
    if (has('flip-y')) return `D2_+${down}`
    return isSquare && (has('swap-xy') || has('swap-xy-flip')) ? 'D2_x' : 'C1'
  }
  const centre = across * down
  const hasDiagonals = isSquare && has('swap-xy')
  if (has('flip-x')) return hasDiagonals ? `D8_${centre}` : `D4_+${centre}`
  if (hasDiagonals) return `D4_x${centre}`
  return isSquare && has('rot90') ? `C4_${centre}` : `C2_${centre}`
}

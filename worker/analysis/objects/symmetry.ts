/** What a rule's table says of its geometry. */

import { CENTRE, type Rule, requireLifeLike } from '../../life/index.ts'
import { OFFSETS, type Point } from './shape.ts'

export type Transform = (point: Point) => Point

/** Every turn, each with and without a flip in the main diagonal. */
function turnsAndFlips(turn: Transform, turns: number): Transform[] {
  const turned = (point: Point, times: number): Point => (times === 0 ? point : turned(turn(point), times - 1))
  return Array.from({ length: turns }, (_, times): Transform[] => [
    (point) => turned(point, times),
    ([x, y]) => turned([y, x], times),
  ]).flat()
}

const SQUARE = turnsAndFlips(([x, y]) => [-y, x], 4)
/** A hexagonal neighbourhood is the square one without its north-east and south-west corners. */
const HEXAGONAL = turnsAndFlips(([x, y]) => [x - y, x], 6)

export interface Geometry {
  /** The bits of a neighbourhood that the rule looks at, and the centre's. */
  readonly bits: readonly number[]
  /** The turns and flips under which every pattern behaves as before. */
  readonly symmetries: readonly Transform[]
}

function workOut(rule: Rule): Geometry {
  const { table } = requireLifeLike(rule, 'A census')
  const matters = (bit: number): boolean => table.some((next, cells) => next !== table[cells ^ (1 << bit)])
  const bits = OFFSETS.map((_, bit) => bit).filter((bit) => 1 << bit === CENTRE || matters(bit))
  const keepsRule = (transform: Transform): boolean => {
    const images = bits.map((bit) => {
      const [x, y] = transform(OFFSETS[bit])
      return OFFSETS.findIndex((offset) => offset[0] === x && offset[1] === y)
    })
    const imageOf = (cells: number): number =>
      bits.reduce((all, bit, i) => all | (((cells >> bit) & 1) << images[i]), 0)
    return images.every((bit) => bits.includes(bit)) && table.every((next, cells) => next === table[imageOf(cells)])
  }
  const [square, hexagonal] = [SQUARE.filter(keepsRule), HEXAGONAL.filter(keepsRule)]
  return { bits, symmetries: hexagonal.length > square.length ? hexagonal : square }
}

const known = new WeakMap<Rule, Geometry>()

export function geometryOf(rule: Rule): Geometry {
  const geometry = known.get(rule) ?? workOut(rule)
  known.set(rule, geometry)
  return geometry
}

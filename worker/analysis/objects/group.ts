/** Groups, and when they come near each other. Time counts in generations from the moment they were found. */

import type { Budget } from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'
import { INTERACTION_RANGE } from './clusters.ts'
import { type Orbit, phaseAt } from './orbit.ts'
import { moved, type Point, pointsIn, type Shape } from './shape.ts'

/** One or more objects that lie close together and recur as one when left alone. */
export interface Group {
  /** At time 0. */
  readonly shape: Shape
  readonly orbit: Orbit
  /** The same for groups that keep their distance. */
  readonly velocity: string
  /** The edges at time 0 of a box that glides along at the group's mean velocity and always holds its cells. */
  readonly left: number
  readonly right: number
  readonly top: number
  readonly bottom: number
}

/** A time during which two groups may be within range of each other. Outside their encounters they never are. */
export interface Encounter {
  readonly groups: readonly [Group, Group]
  readonly start: number
  readonly end: number
}

/** Cells lie whole numbers apart, so the half changes nothing but absorbs all rounding. */
const NEAR = INTERACTION_RANGE + 0.5

const AT_REST = '0,0'

const WORK_PER_GROUP = 1000
const WORK_PER_PHASE = 20
const WORK_PER_PAIR = 30

export function groupOf(shape: Shape, orbit: Orbit, budget: Budget): Group {
  const { phases, dx, dy } = orbit
  budget.spend(WORK_PER_GROUP + phases.length * WORK_PER_PHASE, ANALYSING)
  const speedX = dx / phases.length
  const speedY = dy / phases.length
  let left = 0
  let right = 0
  let top = 0
  let bottom = 0
  for (let time = 0; time < phases.length; time++) {
    const { x, y, width, height } = phases[time]
    left = Math.min(left, x - speedX * time)
    right = Math.max(right, x + width - 1 - speedX * time)
    top = Math.min(top, y - speedY * time)
    bottom = Math.max(bottom, y + height - 1 - speedY * time)
  }
  const { x, y } = shape
  const velocity = dx === 0 && dy === 0 ? AT_REST : `${speedX},${speedY}`
  return { shape, orbit, velocity, left: x + left, right: x + right, top: y + top, bottom: y + bottom }
}

/** The cells that the groups would have at a time, past or future, if none affected another. */
export const pointsAt = (groups: readonly Group[], time: number): Point[] =>
  groups.flatMap(({ shape, orbit }) => pointsIn(moved(phaseAt(orbit, time), shape.x, shape.y)))

/** Visits, by their indices, each two groups that have the same velocity and may be within range. */
export function forEachClosePair(
  groups: readonly Group[],
  budget: Budget,
  visit: (i: number, j: number) => void,
): void {
  const order = groups.map((_, i) => i).sort((i, j) => groups[i].left - groups[j].left)
  order.forEach((i, rank) => {
    const a = groups[i]
    let next = rank + 1
    for (; next < order.length && groups[order[next]].left <= a.right + NEAR; next++) {
      const b = groups[order[next]]
      if (b.top <= a.bottom + NEAR && a.top <= b.bottom + NEAR && a.velocity === b.velocity) visit(i, order[next])
    }
    budget.spend((next - rank) * WORK_PER_PAIR, ANALYSING)
  })
}

function encounterOf(a: Group, b: Group): Encounter | undefined {
  const [periodA, periodB] = [a.orbit.phases.length, b.orbit.phases.length]
  let start = Number.NEGATIVE_INFINITY
  let end = Number.POSITIVE_INFINITY
  // Along one axis, the boxes are near while a has gained from `least` to `most` cells on b.
  const narrow = (least: number, most: number, moveA: number, moveB: number): boolean => {
    const speed = (moveA * periodB - moveB * periodA) / (periodA * periodB)
    if (speed === 0) return least <= 0 && most >= 0
    start = Math.max(start, Math.ceil((speed > 0 ? least : most) / speed))
    end = Math.min(end, Math.floor((speed > 0 ? most : least) / speed))
    return start <= end
  }
  const meets =
    narrow(b.left - a.right - NEAR, b.right - a.left + NEAR, a.orbit.dx, b.orbit.dx) &&
    narrow(b.top - a.bottom - NEAR, b.bottom - a.top + NEAR, a.orbit.dy, b.orbit.dy)
  return meets ? { groups: [a, b], start, end } : undefined
}

/** Whether a ship is out of range of a group at rest, and on its way further off. It is quicker than `encounterOf`. */
const isLeaving = ({ orbit: { dx, dy }, left, right, top, bottom }: Group, other: Group): boolean =>
  (dx > 0 && left > other.right + NEAR) ||
  (dx < 0 && right < other.left - NEAR) ||
  (dy > 0 && top > other.bottom + NEAR) ||
  (dy < 0 && bottom < other.top - NEAR)

/** The encounters between groups of different velocities that are not over before a time. */
export function* encountersFrom(groups: readonly Group[], time: number, budget: Budget): Generator<Encounter> {
  const moves = ({ orbit }: Group): boolean => orbit.dx !== 0 || orbit.dy !== 0
  const others = groups.filter((group) => !moves(group))
  for (const ship of groups.filter(moves)) {
    budget.spend(others.length * WORK_PER_PAIR, ANALYSING)
    for (const other of others) {
      if (time >= 0 && other.velocity === AT_REST && isLeaving(ship, other)) continue
      const encounter = ship.velocity === other.velocity ? undefined : encounterOf(ship, other)
      if (encounter && encounter.end >= time) yield encounter
    }
    others.push(ship)
  }
}

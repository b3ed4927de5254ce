import { type Box, type Budget, type FiniteGrid, type LifeLikeRule, Pattern } from '../../life/index.ts'
import { abs, min } from '../../life/integers.ts'
import { forEachLeafUnordered } from '../../life/tree/leaves.ts'
import type { Node } from '../../life/tree/nodes.ts'
import { Machine, type Workspace } from '../machine.ts'
import { MOST_PER_CALL, type Run } from '../run.ts'
import type { Viewport } from '../view.ts'
import { type Clip, clipToGrid, type PlacedClip, wholeGrid } from './clip.ts'
import type { GridKernels } from './kernels.ts'
import { RING, SEAM_WORDS } from './seams.ts'

/** An earlier generation of the same universe, whose return is watched for. */
export interface Landmark {
  readonly pattern: Pattern
  /** How many generations ago it was. */
  readonly age: bigint
}

/** A shorter run is over sooner than a landmark would pay for itself. */
const FIRST_LANDMARK = 8n

/** The kernels count places from the corner of the ring around the grid. */
const RING_CORNER = { x: BigInt(-RING), y: BigInt(-RING) }

/** Up to this level, and this far from the grid, a tree's places fit the kernels' integers. */
const MOST_NEAR_LEVEL = 28
const MOST_NEAR_PLACE = 2n ** 28n

/** Beside the kernels' own: the calls into them. */
const WORK_PER_CALL = 100

/** Clearing a caller's array takes a unit of work for this many bytes. */
const BYTES_PER_WORK = 16

const outsideGrid = (): Error => new Error('A live cell is outside the grid')

const isNear = (place: bigint): boolean => abs(place) <= MOST_NEAR_PLACE

/** The kernels refuse a leaf outside the grid, but a far one's place would wrap around before they saw it. */
function requireNearGrid(pattern: Pattern): void {
  if (pattern.level <= MOST_NEAR_LEVEL && isNear(pattern.x) && isNear(pattern.y)) return
  if (pattern.bounds && !Object.values(pattern.bounds).every(isNear)) throw outsideGrid()
}

/**
 * What the two engines for finite grids share, above all the search for a period.
 *
 * A finite grid has finitely many states, so it must repeat. By Brent's method, each generation is
 * compared with a landmark, which moves up whenever the run has come twice as far. Once the period
 * is known, any generation is less than one period away.
 */
export abstract class GridRun implements Run {
  elapsed = 0n
  /** A count of generations after which the cells are the same again, once one is known. */
  period: bigint | undefined
  protected readonly machine: Machine<GridKernels>
  protected readonly grid: FiniteGrid
  #landmarkAt: bigint | undefined
  /** Undefined if the caller gave the landmark, which then stays. */
  #nextLandmarkAt: bigint | undefined

  constructor(rule: LifeLikeRule, grid: FiniteGrid, workspace: Workspace, landmark: Landmark | undefined) {
    this.machine = new Machine(rule, workspace)
    this.grid = grid
    if (landmark) this.#landmarkAt = -landmark.age
    else this.#nextLandmarkAt = FIRST_LANDMARK
  }

  /** Advances until done, out of fuel or, if `watches`, back at the landmark. Returns how far. */
  protected abstract step(kernels: GridKernels, generations: number, watches: boolean): number
  protected abstract isAtLandmark(kernels: GridKernels): boolean
  protected abstract setLandmark(kernels: GridKernels): void
  /** Fills the kernels' EXTENT. */
  protected abstract measure(kernels: GridKernels): void
  protected abstract viewOfClip(kernels: GridKernels, clip: Clip, budget: Budget): Pattern
  /** Sets at least the clip's live squares to 1. */
  protected abstract paintClip(kernels: GridKernels, target: Uint8Array, clip: PlacedClip, budget: Budget): void
  abstract population(budget: Budget): bigint

  /** Hands the kernels what `seamsOf` gave, and returns how many seams that is. */
  protected postSeams(kernels: GridKernels, seams: Int32Array): number {
    if (seams.length > 0) this.machine.words.set(seams, kernels.SEAMS.value >> 2)
    return seams.length / SEAM_WORDS
  }

  /** Posts each leaf for `add`, which says whether it lay inside the grid. Each leaf's work is spent before it is done. */
  protected addLeaves(
    pattern: Pattern,
    budget: Budget,
    workOf: (words: Uint32Array, leaf: Node) => number,
    add: (x: number, y: number) => number,
  ): void {
    requireNearGrid(pattern)
    forEachLeafUnordered(pattern, RING_CORNER, budget, (leaf, x, y) => {
      budget.spend(workOf(pattern.words, leaf), 'loading the grid')
      this.machine.post(pattern.words, leaf)
      if (!add(x, y)) throw outsideGrid()
    })
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    for (;;) {
      if (this.period) this.elapsed = target - ((target - this.elapsed) % this.period)
      if (this.elapsed === target || budget.remaining === 0) return this.elapsed - start
      this.machine.call(budget, (kernels) => this.#advanceSlice(kernels, min(target - this.elapsed, MOST_PER_CALL)))
      budget.record(WORK_PER_CALL)
    }
  }

  #advanceSlice(kernels: GridKernels, generations: bigint): void {
    const landmarkAt = this.period ? undefined : this.#landmarkAt
    const nextAt = this.period ? undefined : this.#nextLandmarkAt
    const count = nextAt === undefined ? generations : min(generations, nextAt - this.elapsed)
    this.elapsed += BigInt(this.step(kernels, Number(count), landmarkAt !== undefined))
    if (landmarkAt !== undefined && this.isAtLandmark(kernels)) {
      this.period = this.elapsed - landmarkAt
    } else if (this.elapsed === nextAt) {
      this.setLandmark(kernels)
      this.#landmarkAt = nextAt
      this.#nextLandmarkAt = 2n * nextAt
    }
  }

  bounds(budget: Budget): Box | null {
    return this.machine.call(budget, (kernels) => {
      this.measure(kernels)
      const at = kernels.EXTENT.value >> 2
      const [left, top, right, bottom] = this.machine.words.subarray(at, at + 4)
      if (left > right) return null
      const [width, height] = [BigInt(right - left + 1), BigInt(bottom - top + 1)]
      return { x: BigInt(left - RING), y: BigInt(top - RING), width, height }
    })
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return this.#view(clipToGrid(viewport, this.grid), budget)
  }

  snapshot(budget: Budget): Pattern {
    return this.#view(wholeGrid(this.grid), budget)
  }

  #view(clip: Clip | undefined, budget: Budget): Pattern {
    if (!clip?.width || !clip.height) return Pattern.EMPTY
    return this.machine.call(budget, (kernels) => this.viewOfClip(kernels, clip, budget.overdraft()))
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    const clip = clipToGrid(viewport, this.grid)
    budget.record(Math.ceil(target.length / BYTES_PER_WORK))
    target.fill(0)
    if (clip) this.machine.call(budget, (kernels) => this.paintClip(kernels, target, clip, budget))
  }
}

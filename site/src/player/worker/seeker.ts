import { Budget, Simulation, toText, type Universe } from 'edgelife'
import type { Source, World } from '../api.ts'
import type { Answer, Question } from '../engines/protocol.ts'
import { emptyRaster, type Frame } from '../frames/frame.ts'
import { align, intersect } from '../geometry.ts'
import { readSource } from './source.ts'

/** Work is about a nanosecond a unit. A run can be abandoned after each slice. */
const SLICE_WORK = 5e7
/** The least work between two snapshots, and so about the cost of a step back. */
const SNAPSHOT_WORK = 2e8
const MAX_SNAPSHOTS = 12
/** A snapshot waits until the run has taken this many times as long as the last one did. */
const RUN_TO_SNAPSHOT = 10

/** A simulation that can go to any offset: forward from where it is, and back by way of snapshots. */
export class Seeker {
  readonly #world: World
  readonly #simulation: Simulation
  /** The generation at offset 0. */
  readonly #base: bigint
  /** By generation. The first is the source. */
  readonly #snapshots: Universe[]
  #workSinceSnapshot = 0
  #snapshotWork = SNAPSHOT_WORK

  /** `origin` is the offset of `source`. */
  constructor(source: Source, origin: bigint) {
    const { universe, world } = readSource(source)
    this.#world = world
    this.#simulation = new Simulation(universe)
    this.#base = universe.generation - origin
    this.#snapshots = [universe]
  }

  /** Yields the generation reached after each slice but the last. If it is left unfinished, its work is kept. */
  *seek(offset: bigint): Generator<bigint> {
    const simulation = this.#simulation
    const goal = this.#base + offset
    const nearest = this.#snapshots.findLast(({ generation }) => generation <= goal) ?? this.#snapshots[0]
    if (simulation.generation > goal || nearest.generation > simulation.generation) {
      simulation.load(nearest)
      this.#workSinceSnapshot = 0
    }
    while (simulation.generation < goal) {
      if (this.#workSinceSnapshot > this.#snapshotWork) this.#takeSnapshot()
      const budget = new Budget(SLICE_WORK)
      simulation.step(goal - simulation.generation, budget)
      this.#workSinceSnapshot += budget.spent
      if (simulation.generation < goal) yield simulation.generation
    }
  }

  /** Answers a question about the offset that `seek` has reached. */
  describe({ offset, cells, file }: Question): Answer {
    const simulation = this.#simulation
    const { generation, population, bounds, background } = simulation
    let frame: Frame = { offset, generation, population, bounds, background, scale: 1n }
    if (cells === 'all') frame = { ...frame, rle: toText({ ...simulation.toUniverse(), notes: undefined }, 'rle') }
    else if (cells) {
      const { scale } = cells
      const window = align(cells.box, scale)
      const live = bounds && intersect(window, align(bounds, scale))
      const raster = emptyRaster(live ?? { ...window, width: 0n, height: 0n }, scale)
      const { cells: target, ...view } = raster
      simulation.getCells(target, view)
      frame = { ...frame, raster, scale, window }
    }
    const text = file && toText(simulation.toUniverse(), file.format, { window: file.window })
    return { world: this.#world, frame, text }
  }

  #takeSnapshot(): void {
    const snapshots = this.#snapshots
    const now = this.#simulation.generation
    if (snapshots.some(({ generation }) => generation === now)) return
    const startedAt = performance.now()
    snapshots.push(this.#simulation.toUniverse())
    this.#snapshotWork = Math.max(SNAPSHOT_WORK, (performance.now() - startedAt) * 1e6 * RUN_TO_SNAPSHOT)
    this.#workSinceSnapshot = 0
    snapshots.sort((a, b) => Number(a.generation - b.generation))
    if (snapshots.length <= MAX_SNAPSHOTS) return
    // The one to go leaves the smallest gap for its distance from now, so that they stay densest near the present.
    const losses = snapshots.slice(1, -1).map(({ generation }, i) => {
      return Number(snapshots[i + 2].generation - snapshots[i].generation) / Math.abs(Number(generation - now))
    })
    snapshots.splice(1 + losses.indexOf(Math.min(...losses)), 1)
  }
}

import { type Box, type Budget, forEachLeaf, type LifeLikeRule, type Pattern } from '../../life/index.ts'
import { min } from '../../life/integers.ts'
import { boxAt } from '../kernels.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Measures } from '../measures.ts'
import { MOST_PER_CALL, type Run } from '../run.ts'
import { paintPattern, type Viewport, viewOf } from '../view.ts'
import { Canvas } from './canvas.ts'
import { EscapedGliders } from './escaped-gliders.ts'
import type { TileKernels } from './kernels.ts'

/** A tile covers about three leaves, and the memory holds about 200,000 tiles. */
const MAX_LEAVES = 600_000n
/** Keeps the coordinates that are loaded within 32 bits. */
const MAX_SPAN = 2n ** 30n

/** Once they have all gone to sleep, the tiles repeat with this period. */
const SETTLED_PERIOD = 4n

const WORK_PER_LOADED_LEAF = 80
/** A call into the kernels, with the arithmetic on bigints around it. */
const WORK_PER_CALL = 100

interface Figures {
  readonly elapsed: bigint
  readonly population: bigint
  readonly bounds: Box | null
}

/** Whether a pattern is worth trying to load. It may still turn out not to fit. */
export function mayFitTiles(pattern: Pattern | Measures): boolean {
  const { bounds } = pattern
  return !bounds || (bounds.width <= MAX_SPAN && bounds.height <= MAX_SPAN && pattern.leafCount <= MAX_LEAVES)
}

/** The infinite plane as tiles: best while a pattern is chaotic, and for short runs. */
export class TileRun implements Run {
  elapsed = 0n
  /** Whether all that is on the tiles is known to repeat every four generations, so that any count costs the same. */
  hasSettled = false
  readonly #machine: Machine<TileKernels>
  /** Where the kernel's (0, 0) lies. */
  readonly #origin: { readonly x: bigint; readonly y: bigint }
  readonly #isConway: boolean
  #escaped: EscapedGliders | undefined
  #figures: Figures | undefined

  constructor(pattern: Pattern, rule: LifeLikeRule, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    if (!mayFitTiles(pattern)) throw outOfMemory()
    this.#machine = new Machine(rule, workspace)
    this.#isConway = rule.class === 'conway'
    // The cells start at the second tile: a leaf may begin before its live cells, and the kernel takes no negative place.
    const margin = this.#machine.call(budget, (kernels) => BigInt(kernels.TILE_SIDE.value))
    const { x, y } = pattern.bounds ?? pattern
    this.#origin = { x: x - margin, y: y - margin }
    budget.spend(Number(pattern.leafCount) * WORK_PER_LOADED_LEAF, 'loading the pattern')
    this.#machine.call(budget, (kernels) => {
      kernels.tilesOpen(workspace.maxBytes)
      forEachLeaf(pattern, this.#origin, budget, (leaf, leafX, leafY) => {
        this.#machine.post(pattern.words, leaf)
        if (!kernels.tilesAddLeaf(leafX, leafY)) throw outOfMemory()
      })
    })
  }

  /**
   * From now on, gliders that have escaped cost nothing to advance. But every reading other than the population then costs
   * a snapshot, so this is for a run that is read once.
   */
  letGlidersEscape(): void {
    if (this.#isConway) this.#escaped ??= new EscapedGliders(this.#machine)
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      const spentBefore = budget.spent
      const stop = min(target, this.#escaped?.nextLook(this.elapsed) ?? this.elapsed + MOST_PER_CALL)
      this.#machine.call(budget, (kernels) => {
        budget.record(WORK_PER_CALL)
        const done = kernels.tilesAdvance(Number(stop - this.elapsed))
        if (done === 0 && kernels.tilesAreFull()) throw outOfMemory()
        this.elapsed += BigInt(done)
        if (!kernels.tilesHaveSettled()) return
        this.hasSettled = true
        this.elapsed = target - ((target - this.elapsed) % SETTLED_PERIOD)
      })
      this.#escaped?.watch(this.elapsed, budget.spent - spentBefore, budget)
    }
    return this.elapsed - start
  }

  tileCount(budget: Budget): number {
    return this.#machine.call(budget, (kernels) => kernels.tileCount())
  }

  population(budget: Budget): bigint {
    return this.#measure(budget).population + (this.#escaped?.population ?? 0n)
  }

  bounds(budget: Budget): Box | null {
    return this.#escaped?.population ? this.snapshot(budget).bounds : this.#measure(budget).bounds
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    if (this.#escaped?.population) return viewOf(this.snapshot(budget), viewport, budget.overdraft())
    return new Canvas(this.#machine, this.#origin, budget, viewport).toPattern()
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    if (this.#escaped?.population) paintPattern(this.snapshot(budget), target, viewport, budget.overdraft())
    else new Canvas(this.#machine, this.#origin, budget, viewport).paint(target)
  }

  snapshot(budget: Budget): Pattern {
    const cells = new Canvas(this.#machine, this.#origin, budget).toPattern()
    return this.#escaped?.addTo(cells, this.elapsed, this.#origin, budget) ?? cells
  }

  #measure(budget: Budget): Figures {
    return this.#machine.call(budget, (kernels) => {
      if (this.#figures?.elapsed === this.elapsed) return this.#figures
      budget.record(WORK_PER_CALL)
      const population = BigInt(kernels.tilesMeasure())
      const bounds = population === 0n ? null : boxAt(this.#machine.words, kernels.TILES_BOUNDS, this.#origin)
      this.#figures = { elapsed: this.elapsed, population, bounds }
      return this.#figures
    })
  }
}

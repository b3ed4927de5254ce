import { type Box, type Budget, forEachLeaf, Pattern, RowBuilder, type Rule } from '../../life/index.ts'
import { min } from '../../life/integers.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Measures } from '../measures.ts'
import { MOST_PER_CALL, type Run } from '../run.ts'
import { paintPattern, type Viewport, viewOf } from '../view.ts'
import type { TileKernels } from './kernels.ts'

/** A tile as kernels/tile-map.ts lays it out, in 32-bit words. */
const TILE_SIDE = 28
const RIM = 2
const TILE_WORDS = 80
const COLUMN = 72
const ROW = 73

/** A tile covers about three leaves, and the memory holds about 220,000 tiles. */
const MAX_LEAVES = 600_000n
/** Keeps the coordinates that are loaded within 32 bits. */
const MAX_SPAN = 2n ** 30n
/** A leaf may start this far above or left of its live cells, and the kernel takes no negative place. */
const MARGIN = 16n

const WORK_PER_LOADED_LEAF = 150
const WORK_PER_READ_TILE = 300

/** Whether a pattern is worth trying to load. It may still turn out not to fit. */
export function mayFitTiles(pattern: Pattern | Measures): boolean {
  const { bounds } = pattern
  return !bounds || (bounds.width <= MAX_SPAN && bounds.height <= MAX_SPAN && pattern.leafCount <= MAX_LEAVES)
}

/** The infinite plane as tiles: best while a pattern is chaotic, and for short runs. */
export class TileRun implements Run {
  elapsed = 0n
  /** Whether everything is known to repeat every two generations, so that any count costs the same. */
  hasSettled = false
  readonly #machine: Machine<TileKernels>
  /** Where the kernel's (0, 0) lies. */
  readonly #origin: { readonly x: bigint; readonly y: bigint }

  constructor(pattern: Pattern, rule: Rule, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    if (!mayFitTiles(pattern)) throw outOfMemory()
    const { x, y } = pattern.bounds ?? pattern
    this.#origin = { x: x - MARGIN, y: y - MARGIN }
    this.#machine = new Machine(rule, workspace)
    budget.spend(Number(pattern.leafCount) * WORK_PER_LOADED_LEAF, 'loading the pattern')
    this.#machine.call(budget, (kernels) => {
      kernels.tilesOpen(workspace.maxBytes)
      forEachLeaf(pattern, this.#origin, budget, (leaf, leafX, leafY) => {
        this.#machine.post(pattern.words, leaf)
        if (!kernels.tilesAddLeaf(leafX, leafY)) throw outOfMemory()
      })
    })
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      this.#machine.call(budget, (kernels) => {
        const done = kernels.tilesAdvance(Number(min(target - this.elapsed, MOST_PER_CALL)))
        if (done === 0 && kernels.tilesAreFull()) throw outOfMemory()
        this.elapsed += BigInt(done)
        if (!kernels.tilesHaveSettled()) return
        this.hasSettled = true
        this.elapsed = target - ((target - this.elapsed) % 2n)
      })
    }
    return this.elapsed - start
  }

  tileCount(budget: Budget): number {
    return this.#machine.call(budget, (kernels) => kernels.tileCount())
  }

  population(budget: Budget): bigint {
    return BigInt(this.#machine.call(budget, (kernels) => kernels.tilesPopulation()))
  }

  bounds(budget: Budget): Box | null {
    return this.snapshot(budget).bounds
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return viewOf(this.snapshot(budget), viewport, budget.overdraft())
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    paintPattern(this.snapshot(budget), target, viewport, budget.overdraft())
  }

  snapshot(budget: Budget): Pattern {
    return this.#machine.call(budget, (kernels) => this.#readTiles(kernels, budget))
  }

  #readTiles(kernels: TileKernels, budget: Budget): Pattern {
    const { words } = this.#machine
    const block = kernels.tilesCurrentBlock() >> 2
    const columnOf = (tile: number): number => words[tile + COLUMN] | 0
    const rowOf = (tile: number): number => words[tile + ROW] | 0
    const tiles: number[] = []
    let left = Number.POSITIVE_INFINITY
    for (
      let count = kernels.tileCount(), tile = kernels.FIRST_TILE.value >> 2;
      count > 0;
      count--, tile += TILE_WORDS
    ) {
      let cells = 0
      for (let i = 0; i < 32; i++) cells |= words[tile + block + i]
      if (cells === 0) continue
      tiles.push(tile)
      left = Math.min(left, columnOf(tile))
    }
    if (tiles.length === 0) return Pattern.EMPTY
    budget.record(tiles.length * WORK_PER_READ_TILE)
    tiles.sort((a, b) => rowOf(a) - rowOf(b) || columnOf(a) - columnOf(b))
    const top = rowOf(tiles[0])

    const builder = new RowBuilder(budget.overdraft())
    for (let start = 0, end = 0; start < tiles.length; start = end) {
      const row = rowOf(tiles[start])
      while (end < tiles.length && rowOf(tiles[end]) === row) end++
      for (let line = RIM; line < RIM + TILE_SIDE; line++) {
        const lane = block + (line & 7) * 4 + (line >> 3)
        const y = (row - top) * TILE_SIDE + line - RIM
        for (let i = start; i < end; i++) {
          const bits = words[tiles[i] + lane]
          if (bits !== 0) builder.addBits((columnOf(tiles[i]) - left) * TILE_SIDE, y, bits >>> RIM)
        }
      }
    }
    return builder.finish(this.#origin.x + BigInt(left * TILE_SIDE), this.#origin.y + BigInt(top * TILE_SIDE))
  }
}

import {
  type Box,
  type Budget,
  fillsEmptySpace,
  type LifeLikeRule,
  type Pattern,
  RowBuilder,
} from '../../life/index.ts'
import { bitLength, max, min, powerOfTwo } from '../../life/integers.ts'
import { LEAF_LEVEL, LEAF_SIDE } from '../../life/tree/nodes.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Measures } from '../measures.ts'
import type { Run } from '../run.ts'
import { paintPattern, type Viewport, viewOf } from '../view.ts'
import { copyAround, copyIn, copyOut } from './copy.ts'
import { type HashLifeKernels, type Layout, layoutOf } from './kernels.ts'
import { measure } from './measure.ts'
import { forEachLitWord, type PixelVisitor } from './raster.ts'
import type { Tree } from './tree.ts'

/** The root is always a branch. */
const LEAST_LEVEL = LEAF_LEVEL + 1

/** The base case takes 8 generations for little more than the price of one. */
const FIRST_STRIDE = 8n

const WORK_PER_STEP = 3000
const WORK_PER_LEVEL = 30

/** The builder of a view takes places as numbers. */
const MAX_BUILT_SIDE = 2n ** 30n

/** The kernels with a pattern in them. This is all that differs between cells that are bits and cells that are bytes. */
export interface LoadedTree extends Pick<Tree, 'layout' | 'layers' | 'leafOf'> {
  readonly machine: Machine<HashLifeKernels>
  /** Under B0, empty space is empty only at every second generation, so every step must be even. */
  readonly leastStride: bigint
  /** Default: LEAF_SIDE. See narrow-leaves.ts. */
  readonly leafSide?: number
}

/**
 * The infinite plane as a tree with a memory: best for anything that repeats itself in space or time.
 *
 * A step is all or nothing, so one huge step would leave nothing to show if the budget ran out.
 * Instead the stride doubles while steps are affordable. That costs little, as each step reuses the
 * leaps of those before it.
 */
export class QuadtreeRun implements Run {
  elapsed = 0n
  readonly #loaded: LoadedTree
  readonly #machine: Machine<HashLifeKernels>
  readonly #layout: Layout
  #level: number
  /** The root's centre, which growing, shrinking and stepping all leave in place. */
  readonly #centre: { readonly x: bigint; readonly y: bigint }
  /** The generations in the leap of 4 x 4 leaves. All longer leaps are this times a power of two. */
  readonly #unit: bigint
  #stride: bigint
  /** The count that the kernel's step memos are for. */
  #stepCount = 0n
  /** Those of the present generation, once asked for. */
  #measures: Measures | undefined
  /** The size of the tree that could not be measured in place. That is not tried again until it has halved. */
  #unmeasuredWords: number | undefined

  constructor(pattern: Pattern, loaded: LoadedTree) {
    this.#loaded = loaded
    this.#machine = loaded.machine
    this.#layout = loaded.layout
    this.#unit = BigInt(loaded.leafSide ?? LEAF_SIDE)
    this.#stride = this.#unit < LEAF_SIDE ? this.#unit : FIRST_STRIDE
    this.#level = Math.max(pattern.level, LEAST_LEVEL)
    const half = powerOfTwo(this.#level - 1)
    this.#centre = { x: pattern.x + half, y: pattern.y + half }
  }

  /** `goesOn` is asked after each finished step. */
  advance(generations: bigint, budget: Budget, goesOn: () => boolean = () => true): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      const left = target - this.elapsed
      const count = left < 2n * this.#stride ? left : this.#stride
      const spentBefore = budget.spent
      const outcome = this.#step(count, budget)
      if (outcome === 'spent') break
      if (outcome === 'full') {
        // A step holds its unfinished parts in memory, and a shorter one has fewer.
        if (count === this.#loaded.leastStride) throw outOfMemory()
        this.#stride = this.#leapWithin(count / 2n)
        continue
      }
      this.elapsed += count
      this.#measures = undefined
      const work = budget.spent - spentBefore
      if (count >= this.#stride) this.#stride = this.#nextStride(work, budget)
      if (!goesOn()) break
    }
    return this.elapsed - start
  }

  /** Near the end of the budget the stride stops growing, then shrinks, so that little work is lost. */
  #nextStride(work: number, budget: Budget): bigint {
    if (work > budget.remaining) return max(this.#stride / 2n, this.#loaded.leastStride)
    if (work * 4 > budget.remaining) return this.#stride
    // Steps that start at a multiple of their size meet the same moments as the leaps inside larger ones.
    return this.#leapWithin(min(this.#stride * 2n, this.elapsed))
  }

  /** The longest leap of at most so many generations. */
  #leapWithin(generations: bigint): bigint {
    const unit = generations < this.#unit ? 1n : this.#unit
    return unit * powerOfTwo(bitLength(generations / unit) - 1)
  }

  #step(count: bigint, budget: Budget): 'done' | 'spent' | 'full' {
    budget.record(WORK_PER_STEP + this.#level * WORK_PER_LEVEL)
    if (!this.#machine.call(budget, (kernels) => this.#prepare(kernels, count))) return 'full'
    while (budget.remaining > 0) {
      if (!this.#machine.call(budget, (kernels) => kernels.hashMakeRoom(this.#level))) return 'full'
      if (this.#machine.call(budget, (kernels) => kernels.hashStep(this.#level))) {
        this.#level--
        return 'done'
      }
    }
    return 'spent'
  }

  /** Sets the count, and pads the root until nothing can leave its middle in that time. False if out of room. */
  #prepare(kernels: HashLifeKernels, count: bigint): boolean {
    const { stepDigits, maxLevel } = this.#layout
    const digits = ((count / this.#unit) * BigInt(LEAF_SIDE) + (count % this.#unit)).toString(2)
    if (count !== this.#stepCount) {
      const memory = this.#machine.bytes.subarray(stepDigits).fill(0, 0, maxLevel)
      for (let i = 0; i < digits.length; i++) memory[i] = Number(digits[digits.length - 1 - i])
      kernels.hashSetStep()
      this.#stepCount = count
    }
    const mostLevel = Math.max(this.#level + 2, digits.length + 3)
    if (mostLevel > maxLevel || !kernels.hashMakeRoom(mostLevel)) return false
    while (this.#level > LEAST_LEVEL && this.#level + 2 > digits.length + 3 && kernels.hashShrink()) this.#level--
    // The cells then fill at most the middle quarter of the side, and have an eighth of it to spread into.
    const level = Math.max(this.#level + 2, digits.length + 3)
    for (; this.#level < level; this.#level++) kernels.hashExpand()
    return true
  }

  #read<T>(budget: Budget, use: (tree: Tree) => T): T {
    const half = powerOfTwo(this.#level - 1)
    return this.#machine.call(budget, (kernels) => {
      const root = {
        address: kernels.hashRoot(),
        level: this.#level,
        x: this.#centre.x - half,
        y: this.#centre.y - half,
      }
      const { layout, layers, leafOf } = this.#loaded
      return use({ kernels, layout, words: this.#machine.words, root, layers, leafOf })
    })
  }

  measures(budget: Budget): Measures {
    if (this.#measures) return this.#measures
    const inPlace = this.#unmeasuredWords ? undefined : this.#read(budget, (tree) => measure(tree, budget))
    const { population, bounds, leafCount } = inPlace ?? this.#copyToMeasure(budget)
    this.#measures = { population, bounds, leafCount }
    return this.#measures
  }

  /** A copy takes less memory for each node than the kernel's records do, but nothing is remembered of it. */
  #copyToMeasure(budget: Budget): Pattern {
    const copy = this.snapshot(budget)
    this.#unmeasuredWords ??= copy.words.length
    if (copy.words.length * 2 < this.#unmeasuredWords) this.#unmeasuredWords = undefined
    return copy
  }

  population(budget: Budget): bigint {
    return this.measures(budget).population
  }

  bounds(budget: Budget): Box | null {
    return this.measures(budget).bounds
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    const { window, scale } = viewport
    // Unzoomed, copying whole leaves is quicker than reading pixels.
    if (scale > 1n && max(window.width, window.height) <= MAX_BUILT_SIDE * scale) {
      const builder = new RowBuilder(budget.overdraft())
      const isWhole = this.#forEachLitWord(viewport, budget, (column, row, bits) => builder.addBits(column, row, bits))
      if (isWhole) return builder.finish(window.x / scale, window.y / scale)
    }
    return viewOf(this.#copyAround(window, budget), viewport, budget.overdraft())
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    const width = Number(viewport.window.width / viewport.scale)
    target.fill(0)
    const showsStates = viewport.scale === 1n && this.#loaded.layers > 1
    const isWhole =
      !showsStates &&
      this.#forEachLitWord(viewport, budget, (column, row, bits) => {
        const last = row * width + column + 31
        for (let rest = bits | 0; rest !== 0; rest &= rest - 1) target[last - Math.clz32(rest & -rest)] = 1
      })
    if (!isWhole) paintPattern(this.#copyAround(viewport.window, budget), target, viewport, budget.overdraft())
  }

  #forEachLitWord(viewport: Viewport, budget: Budget, visit: PixelVisitor): boolean {
    const bounds = this.bounds(budget)
    return !bounds || this.#read(budget, (tree) => forEachLitWord(tree, bounds, viewport, budget, visit))
  }

  #copyAround(window: Box, budget: Budget): Pattern {
    return this.#read(budget, (tree) => copyAround(window, tree, budget))
  }

  snapshot(budget: Budget): Pattern {
    return this.#read(budget, (tree) => copyOut(tree, budget))
  }
}

/** HashLife for two states, where a cell is a bit and the kernel's leaves are a pattern's. */
export class HashLifeRun extends QuadtreeRun {
  constructor(
    pattern: Pattern,
    rule: LifeLikeRule,
    budget: Budget,
    workspace: Workspace = SHARED_WORKSPACE,
    leafSide: number = LEAF_SIDE,
  ) {
    const machine = new Machine<HashLifeKernels>(rule, workspace)
    const layout = machine.call(budget, (kernels) => {
      if (!kernels.hashOpen(workspace.maxBytes, 0)) throw outOfMemory()
      if (leafSide < LEAF_SIDE) kernels.hashNarrowLeaves(leafSide)
      kernels.hashSetRoot(copyIn(pattern, machine, kernels, budget))
      return layoutOf(kernels)
    })
    const leastStride = fillsEmptySpace(rule) ? 2n : 1n
    super(pattern, { machine, layout, leastStride, leafSide, layers: 1, leafOf: (address) => address >> 2 })
  }
}

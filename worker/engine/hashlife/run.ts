import { type Box, type Budget, Pattern, type Rule } from '../../life/index.ts'
import { bitLength, max, min, powerOfTwo } from '../../life/integers.ts'
import { ABSENT, NodeMap } from '../../life/tree/node-map.ts'
import { EMPTY, LEAF_LEVEL, NE, type Node, NW, SE, SW, TreeWriter } from '../../life/tree/nodes.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Run } from '../run.ts'
import { paintPattern, type Viewport, viewOf } from '../view.ts'
import type { HashLifeKernels } from './kernels.ts'

/** As in kernels/nodes.ts and kernels/collector.ts. */
const UNKNOWN = 1
const MAX_LEVEL = 600

/** The root is always a branch. */
const LEAST_LEVEL = LEAF_LEVEL + 1

/** The base case takes 8 generations for little more than the price of one. */
const FIRST_STRIDE = 8n

const WORK_PER_LOADED_NODE = 70
const WORK_PER_READ_NODE = 90
const WORK_PER_STEP = 3000

/** Told of each finished step: its generations and its work. Returns whether to go on. */
export type StepWatcher = (generations: bigint, work: number) => boolean

/**
 * The infinite plane as a tree with a memory: best for anything that repeats itself in space or time.
 *
 * A step is all or nothing, so one huge step would leave nothing to show if the budget ran out.
 * Instead the stride doubles while steps are affordable. That costs little, as each step reuses the
 * leaps of those before it.
 */
export class HashLifeRun implements Run {
  elapsed = 0n
  readonly #machine: Machine<HashLifeKernels>
  #level: number
  /** The root's centre, which growing, shrinking and stepping all leave in place. */
  readonly #centre: { readonly x: bigint; readonly y: bigint }
  #stride = FIRST_STRIDE
  /** The count that the kernel's step memos are for. */
  #stepCount = 0n

  constructor(pattern: Pattern, rule: Rule, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    this.#machine = new Machine(rule, workspace)
    this.#level = Math.max(pattern.level, LEAST_LEVEL)
    const half = powerOfTwo(this.#level - 1)
    this.#centre = { x: pattern.x + half, y: pattern.y + half }
    budget.spend((pattern.words.length >> 2) * WORK_PER_LOADED_NODE, 'loading the pattern')
    this.#machine.call(budget, (kernels) => {
      if (!kernels.hashOpen(workspace.maxBytes)) throw outOfMemory()
      kernels.hashSetRoot(this.#copyIn(kernels, pattern))
    })
  }

  #copyIn(kernels: HashLifeKernels, { words, root, level: rootLevel }: Pattern): number {
    const addresses = new Int32Array(words.length >> 2)
    const checked = (address: number): number => {
      if (address === UNKNOWN) throw outOfMemory()
      return address
    }
    const copy = (node: Node, level: number): number => {
      if (node === EMPTY || addresses[node >> 2] !== 0) return addresses[node >> 2]
      if (level === LEAF_LEVEL) this.#machine.post(words, node)
      addresses[node >> 2] = checked(
        level === LEAF_LEVEL
          ? kernels.hashAddLeaf()
          : kernels.hashAddBranch(
              copy(words[node + NW], level - 1),
              copy(words[node + NE], level - 1),
              copy(words[node + SW], level - 1),
              copy(words[node + SE], level - 1),
            ),
      )
      return addresses[node >> 2]
    }
    const address = copy(root, rootLevel)
    return rootLevel === LEAF_LEVEL ? checked(kernels.hashAddBranch(address, EMPTY, EMPTY, EMPTY)) : address
  }

  advance(generations: bigint, budget: Budget, watch: StepWatcher = () => true): bigint {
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
        if (count === 1n) throw outOfMemory()
        this.#stride = powerOfTwo(bitLength(count) - 2)
        continue
      }
      this.elapsed += count
      const work = budget.spent - spentBefore
      if (count >= this.#stride) this.#stride = this.#nextStride(work, budget)
      if (!watch(count, work)) break
    }
    return this.elapsed - start
  }

  /** Near the end of the budget the stride stops growing, then shrinks, so that little work is lost. */
  #nextStride(work: number, budget: Budget): bigint {
    if (work > budget.remaining) return max(this.#stride / 2n, 1n)
    if (work * 4 > budget.remaining) return this.#stride
    // Steps that start at a multiple of their size meet the same moments as the leaps inside larger ones.
    return min(this.#stride * 2n, powerOfTwo(bitLength(this.elapsed) - 1))
  }

  #step(count: bigint, budget: Budget): 'done' | 'spent' | 'full' {
    budget.record(WORK_PER_STEP)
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
    const digits = count.toString(2)
    if (count !== this.#stepCount) {
      const memory = this.#machine.bytes.subarray(kernels.STEP_DIGITS.value).fill(0, 0, MAX_LEVEL)
      for (let i = 0; i < digits.length; i++) memory[i] = Number(digits[digits.length - 1 - i])
      kernels.hashSetStep()
      this.#stepCount = count
    }
    const mostLevel = Math.max(this.#level + 2, digits.length + 3)
    if (mostLevel > MAX_LEVEL || !kernels.hashMakeRoom(mostLevel)) return false
    while (this.#level > LEAST_LEVEL && this.#level + 2 > digits.length + 3 && kernels.hashShrink()) this.#level--
    // The cells then fill at most the middle quarter of the side, and have an eighth of it to spread into.
    const level = Math.max(this.#level + 2, digits.length + 3)
    for (; this.#level < level; this.#level++) kernels.hashExpand()
    return true
  }

  population(budget: Budget): bigint {
    return this.snapshot(budget).population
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
    const memory = this.#machine.words
    const tree = new TreeWriter()
    const copies = new NodeMap()
    const copy = (address: number, level: number): Node => {
      if (address === EMPTY) return EMPTY
      const known = copies.get(address)
      if (known !== ABSENT) return known
      budget.record(WORK_PER_READ_NODE)
      const word = address >> 2
      if (level === LEAF_LEVEL) return copies.add(address, tree.leaf(memory, word))
      const nw = copy(memory[word + NW], level - 1)
      const ne = copy(memory[word + NE], level - 1)
      const sw = copy(memory[word + SW], level - 1)
      const se = copy(memory[word + SE], level - 1)
      return copies.add(address, tree.branch(nw, ne, sw, se))
    }
    const root = this.#machine.call(budget, (kernels) => copy(kernels.hashRoot(), this.#level))
    const half = powerOfTwo(this.#level - 1)
    return new Pattern(tree.finish(), root, this.#level, this.#centre.x - half, this.#centre.y - half)
  }
}

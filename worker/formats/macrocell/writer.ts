/** Writing the format that reader.ts describes. */

import { type Box, type Budget, type Pattern, reframe } from '../../life/index.ts'
import { bitLength, max } from '../../life/integers.ts'
import { EMPTY, LEAF_LEVEL, type Node } from '../../life/tree/nodes.ts'
import { FREE_PROBES, WORK_PER_PROBE } from '../../life/tree/probes.ts'
import { ruleWithGrid, toGollyCoordinates } from '../../rules/grid-notation.ts'
import { writeHistoryLine, writeRuleComments } from '../carried-rule.ts'
import { HASH_TAGS, noteLines } from '../notes.ts'
import { type Output, Unreadable, WRITING, type Writer } from '../output.ts'
import { requireReadableGeneration, requireReadablePlace } from '../read-back.ts'
import { DOLLAR, DOT, SPACE, STAR } from '../text/bytes.ts'
import { BLOCK_SIDE, MAX_NODES, rootCorner } from './reader.ts'
import { writeStateNodes } from './state-nodes.ts'

const WORK_PER_NODE = 500

/** The node numbers of the blocks that are written so far, so that each is written once. */
class BlockNumbers {
  /** A block's two words and its number, side by side. Open addressing; number 0 is a vacant slot. */
  #slots = new Int32Array(3 * 4)
  #count = 0
  readonly #budget: Budget

  constructor(budget: Budget) {
    this.#budget = budget
  }

  /** 0 if the block has no number yet. */
  get(upper: number, lower: number): number {
    return this.#slots[this.#find(upper, lower) + 2]
  }

  add(upper: number, lower: number, number: number): void {
    this.#put(upper, lower, number)
    if (++this.#count * 4 <= this.#slots.length) return
    const old = this.#slots
    this.#slots = new Int32Array(old.length * 2)
    for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) this.#put(old[at], old[at + 1], old[at + 2])
  }

  #put(upper: number, lower: number, number: number): void {
    const at = this.#find(upper, lower)
    this.#slots[at] = upper
    this.#slots[at + 1] = lower
    this.#slots[at + 2] = number
  }

  #find(upper: number, lower: number): number {
    const slots = this.#slots
    const mixed = Math.imul(upper ^ (upper >>> 15), 0x9e3779b1) + lower
    let at = 3 * (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> Math.clz32(slots.length / 3 - 1))
    let probes = 0
    for (; slots[at + 2] !== 0 && (slots[at] !== upper || slots[at + 1] !== lower); probes++) {
      at = at + 3 === slots.length ? 0 : at + 3
    }
    if (probes > FREE_PROBES) this.#budget.spend((probes - FREE_PROBES) * WORK_PER_PROBE, WRITING)
    return at
  }
}

/** Writes each distinct node of a tree once, children first. */
function writeNodes({ words, root, level: rootLevel }: Pattern, output: Output, budget: Budget): void {
  const blocks = new BlockNumbers(budget)
  const numbers = new Int32Array(words.length >> 2)
  let count = 0

  /** Four rows of a block, from the two words of a leaf that hold them. */
  const fourRows = (at: number, shift: number): number => {
    const [first, second] = [words[at] >>> shift, words[at + 1] >>> shift]
    return (first & 0xff) | ((first >> 8) & 0xff00) | ((second & 0xff) << 16) | ((second & 0xff0000) << 8)
  }

  const writeBlock = (leaf: Node, quarter: number): number => {
    const [at, shift] = [leaf + (quarter >> 1) * 4, (quarter & 1) * BLOCK_SIDE]
    const [upper, lower] = [fourRows(at, shift), fourRows(at + 2, shift)]
    if ((upper | lower) === 0) return 0
    const known = blocks.get(upper, lower)
    if (known !== 0) return known
    const rows = lower !== 0 ? 8 - (Math.clz32(lower) >> 3) : 4 - (Math.clz32(upper) >> 3)
    for (let row = 0; row < rows; row++) {
      for (let bits = ((row < 4 ? upper : lower) >>> ((row & 3) * BLOCK_SIDE)) & 0xff; bits !== 0; bits >>= 1) {
        output.byte(DOT - (bits & 1) * (DOT - STAR))
      }
      output.byte(DOLLAR)
    }
    output.endLine()
    blocks.add(upper, lower, ++count)
    return count
  }

  const writeChild = (node: Node, level: number, quarter: number): number =>
    level === LEAF_LEVEL ? writeBlock(node, quarter) : writeNode(words[node + quarter], level - 1)

  const writeNode = (node: Node, level: number): number => {
    if (node === EMPTY || numbers[node >> 2] !== 0) return numbers[node >> 2]
    budget.spend(WORK_PER_NODE, WRITING)
    const children = [0, 1, 2, 3].map((quarter) => writeChild(node, level, quarter))
    output.integer(level)
    for (const child of children) {
      output.byte(SPACE)
      output.integer(child)
    }
    output.endLine()
    numbers[node >> 2] = ++count
    if (count > MAX_NODES) throw new Unreadable(`this format is read only up to ${MAX_NODES} nodes`)
    return count
  }

  writeNode(root, rootLevel)
}

/** The least level at which Golly's root holds a box. */
function rootLevelFor({ x, y, width, height }: Box): number {
  const reach = [-x - 1n, x + width - 1n, -y, y + height - 2n].reduce(max)
  return Math.max(LEAF_LEVEL, bitLength(reach) + 1)
}

export const writeMacrocell: Writer = (content, output, budget) => {
  const pattern = toGollyCoordinates(content)
  requireReadablePlace(pattern)
  requireReadableGeneration(content.generation)
  output.line('[M2] (Edgelife)')
  output.line(`#R ${ruleWithGrid(content)}`)
  if (content.generation > 0n) output.line(`#G ${content.generation}`)
  const { rule } = content
  writeHistoryLine(rule, output)
  for (const line of noteLines(content.notes, HASH_TAGS)) output.line(line)
  writeRuleComments(rule, output, budget)
  if (!pattern.bounds) return
  const level = rootLevelFor(pattern.bounds)
  // Golly runs any table on its engine for states, which reads only their kind of leaf.
  const write = rule.states > 2 || rule.class === 'tree' ? writeStateNodes : writeNodes
  write(reframe(pattern, ...rootCorner(level), level, budget), output, budget)
}

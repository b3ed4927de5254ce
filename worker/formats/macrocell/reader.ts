/**
 * Golly's macrocell format: a quadtree, one node to a line, children first. Its leaves are 8 x 8
 * (blocks, here), so four of them make one of a pattern's leaves.
 *
 * A block is two words, the upper and the lower four rows. Each row is a byte, the top one lowest,
 * with the leftmost cell in the lowest bit.
 *
 * A file with states builds up from 2 x 2 cells. It is read once for each layer, so that it takes no more memory.
 */

import {
  type Budget,
  MAX_INPUT_INTEGER,
  MAX_PATTERN_BYTES,
  MAX_STATES,
  Pattern,
  quote,
  TooLargeError,
} from '../../life/index.ts'
import { powerOfTwo } from '../../life/integers.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node, TreeBuilder } from '../../life/tree/nodes.ts'
import { layerBitsOf, layersFor } from '../../life/tree/states.ts'
import { MAX_RULE_LENGTH } from '../../rules/notation.ts'
import { decodeRuleFile, isHistoryLine, opensRuleFile, RuleComments } from '../carried-rule.ts'
import { NotesBuilder } from '../notes.ts'
import { liesWithin } from '../points/cell-list.ts'
import type { Source } from '../source.ts'
import { noSuchState, StateLog } from '../states.ts'
import {
  blankLength,
  DOLLAR,
  DOT,
  describeAt,
  faultAt,
  HASH,
  hasWord,
  headOf,
  isDigit,
  isLineEnd,
  lineEnd,
  READING,
  STAR,
  skipBlanks,
  skipSpace,
  ZERO,
} from '../text/bytes.ts'
import { requireGeneration } from '../text/integer.ts'
import { isProse, requireOnlyProse, WORK_PER_JUDGED_LINE } from '../text/prose.ts'

/** The least level at which Golly's root holds every coordinate up to 2^511 in size. */
export const MAX_MACROCELL_LEVEL = 513

const BLOCK_LEVEL = 3
export const BLOCK_SIDE = 8

/** Each takes 11 bytes while the file is read. A tree at its limit has no more, at 16 bytes for a branch. */
export const MAX_NODES = MAX_PATTERN_BYTES / 16

const WORK_PER_BYTE = 9
const WORK_PER_NODE = 150
const WORK_PER_NODE_WITH_STATES = 500

/** Golly's root is centred on the origin, but one row lower. */
export function rootCorner(level: number): [x: bigint, y: bigint] {
  const half = powerOfTwo(level - 1)
  return [-half, 1n - half]
}

const isBlockSymbol = (byte: number): boolean => byte === DOT || byte === STAR || byte === DOLLAR

/** The nodes of one file, by their numbers. Number 0 is the empty square of any level. */
class NodeReader {
  readonly states = new StateLog()
  readonly #text: Uint8Array
  readonly #tree: TreeBuilder
  readonly #levels: Uint16Array
  /** 1 for each node that is another's child. */
  readonly #isChild: Uint8Array
  /** Two words for each node: up to level 3 a block with the node in its top-left corner, above that a tree node. */
  readonly #contents: Uint32Array
  readonly #children = [0, 0, 0, 0]
  readonly #leaf = new Uint32Array(LEAF_WORDS)
  /** The one that is being read, and the roots of those before it. */
  #layer = 0
  readonly #roots: Node[] = []
  #count = 0
  #at = 0

  constructor(text: Uint8Array, start: number, budget: Budget) {
    let lines = 1
    for (let at = start; at < text.length && lines <= MAX_NODES; at = skipSpace(text, lineEnd(text, at))) lines++
    this.#text = text
    this.#tree = new TreeBuilder(budget)
    this.#levels = new Uint16Array(lines)
    this.#isChild = new Uint8Array(lines)
    this.#contents = new Uint32Array(2 * lines)
  }

  /** Reads a line such as `.*$..*$***$`, and returns its end. */
  readBlock(start: number): number {
    const text = this.#text
    const node = this.#add(BLOCK_LEVEL)
    let [x, y, at] = [0, 0, start]
    for (; isBlockSymbol(text[at]); at++) {
      if (text[at] === DOLLAR) {
        x = 0
        y++
      } else if (x >= BLOCK_SIDE || y >= BLOCK_SIDE) {
        throw faultAt(text, at, 'This cell lies outside its leaf. A macrocell leaf has 8 rows of 8 cells at most.')
      } else if (this.#layer === 0) {
        this.#contents[2 * node + (y >> 2)] |= Number(text[at] === STAR) << ((y & 3) * BLOCK_SIDE + x++)
      }
    }
    return this.#requireLineEnd(at)
  }

  /** Reads a line such as `4 0 1 2 3`, and returns its end. */
  readBranch(start: number): number {
    this.#at = start
    const level = this.#readNumber()
    if (level < 1 || level > MAX_MACROCELL_LEVEL) {
      throw faultAt(this.#text, start, `A node's level must be from 1 to ${MAX_MACROCELL_LEVEL}, not ${level}.`)
    }
    for (let i = 0; i < 4; i++) {
      const at = skipBlanks(this.#text, this.#at)
      const child = this.#readNumber()
      if (level > 1) this.#checkChild(child, level, at)
      this.#children[i] = level > 1 ? child : this.#bitOf(child, at)
    }
    const node = this.#add(level)
    if (level <= BLOCK_LEVEL) this.#joinSmall(node, level)
    else this.#contents[2 * node] = level === LEAF_LEVEL ? this.#joinBlocks() : this.#joinNodes()
    return this.#requireLineEnd(this.#at)
  }

  /**
   * In a whole file every node but the last has a parent. One that is cut off at a line end would otherwise be read
   * as the small part of its pattern that happens to come last.
   */
  requireOneRoot(end: number): void {
    const orphan = this.#isChild.indexOf(0, 1)
    if (orphan < 0 || orphan >= this.#count) return
    throw faultAt(
      this.#text,
      end,
      `The macrocell file ends at node ${this.#count}, which does not hold node ${orphan}, so it seems cut short. ` +
        'Use the whole file.',
    )
  }

  /** The pattern whose root is the last node. The lines between two places have been read once, and found sound. */
  finish(start: number, end: number, budget: Budget): Pattern {
    if (this.#count === 0) return Pattern.EMPTY
    const text = this.#text
    const level = this.#levels[this.#count]
    while (this.#endLayer(level) < layersFor(this.states.highest + 1)) {
      budget.spend((end - start) * WORK_PER_BYTE + this.#count * WORK_PER_NODE_WITH_STATES, READING)
      this.#count = 0
      this.#contents.fill(0)
      for (let at = skipSpace(text, start); at < end; at = skipSpace(text, at)) {
        at = isDigit(text[at]) ? this.readBranch(at) : isBlockSymbol(text[at]) ? this.readBlock(at) : lineEnd(text, at)
      }
    }
    return new Pattern(this.#tree.finish(), this.#roots, Math.max(level, LEAF_LEVEL), ...rootCorner(level))
  }

  /** Returns how many layers are done. */
  #endLayer(level: number): number {
    this.#children.fill(EMPTY)[0] = this.#count
    this.#roots.push(level < LEAF_LEVEL ? this.#joinBlocks() : this.#contents[2 * this.#count])
    return ++this.#layer
  }

  /** Whether the layer that is being read holds a cell in this state. */
  #bitOf(state: number, at: number): number {
    if (state >= MAX_STATES) throw faultAt(this.#text, at, noSuchState(state))
    if (state > 1) this.states.see(state, at)
    return state === 0 ? 0 : (layerBitsOf(state) >> this.#layer) & 1
  }

  #add(level: number): number {
    if (this.#count === MAX_NODES) {
      throw new TooLargeError(`The macrocell file has more than ${MAX_NODES} nodes. Send a smaller pattern.`, MAX_NODES)
    }
    this.#levels[++this.#count] = level
    return this.#count
  }

  #readNumber(): number {
    const text = this.#text
    let at = skipBlanks(text, this.#at)
    if (!isDigit(text[at])) {
      throw faultAt(
        text,
        at,
        `Expected a number but found ${describeAt(text, at)}. A node is a level and four children.`,
      )
    }
    let value = 0
    while (isDigit(text[at])) value = value * 10 + (text[at++] - ZERO)
    this.#at = at
    return value
  }

  #checkChild(child: number, level: number, at: number): void {
    if (child > this.#count) {
      throw faultAt(this.#text, at, `Node ${child} is not defined yet. Each node must come after its children.`)
    }
    if (child !== 0 && this.#levels[child] !== level - 1) {
      const fault = `Node ${child} has level ${this.#levels[child]}, but a child here must have level ${level - 1}.`
      throw faultAt(this.#text, at, `${fault} A line may be missing above.`)
    }
    this.#isChild[child] = 1
  }

  #requireLineEnd(from: number): number {
    const at = skipBlanks(this.#text, from)
    if (isLineEnd(this.#text, at)) return at
    throw faultAt(this.#text, at, `${describeAt(this.#text, at)} follows a whole node. Put each node on its own line.`)
  }

  /** A file with more than two states builds its blocks up from squares of 2 x 2. */
  #joinSmall(node: number, level: number): void {
    const half = 1 << (level - 1)
    for (let i = 0; i < 4; i++) {
      const cells = level === 1 ? this.#children[i] : this.#contents[2 * this.#children[i]]
      const [x, y] = [(i & 1) * half, (i >> 1) * half]
      this.#contents[2 * node + (y >> 2)] |= cells << ((y & 3) * BLOCK_SIDE + x)
    }
  }

  #joinBlocks(): Node {
    for (let i = 0; i < LEAF_WORDS; i++) {
      const [side, word, shift] = [(i >> 2) * 2, (i >> 1) & 1, (i & 1) * 16]
      const west = this.#contents[2 * this.#children[side] + word] >>> shift
      const east = this.#contents[2 * this.#children[side + 1] + word] >>> shift
      this.#leaf[i] = (west & 0xff) | ((east & 0xff) << 8) | ((west & 0xff00) << 8) | ((east & 0xff00) << 16)
    }
    return this.#tree.leaf(this.#leaf, 0)
  }

  #joinNodes(): Node {
    const [contents, children] = [this.#contents, this.#children]
    return this.#tree.branch(
      contents[2 * children[0]],
      contents[2 * children[1]],
      contents[2 * children[2]],
      contents[2 * children[3]],
    )
  }
}

/** Reads the file whose `[M2]` line is at `start`. */
export function readMacrocell(text: Uint8Array, start: number, budget: Budget): Source {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  if (/\$|\s#[RG]\s/.test(headOf(text, start))) {
    throw faultAt(text, start, 'The line breaks of this macrocell file seem to be lost. Send the file unchanged.')
  }
  const nodes = new NodeReader(text, start, budget)
  const notes = new NotesBuilder()
  let rule: string | undefined
  const ruleComments = new RuleComments()
  let ruleFile: string | undefined
  let keepsHistory = false
  let generation = 0n
  let isTimeline = false
  let end = lineEnd(text, start)
  for (let at = skipSpace(text, end); at < text.length; at = skipSpace(text, end)) {
    budget.spend(WORK_PER_NODE, READING)
    if (isBlockSymbol(text[at])) {
      end = nodes.readBlock(at)
    } else if (isDigit(text[at])) {
      end = nodes.readBranch(at)
    } else if (text[at] === HASH) {
      end = lineEnd(text, at)
      const tag = blankLength(text, at + 2) > 0 ? String.fromCharCode(text[at + 1]) : ''
      if (tag === 'R' || tag === 'G') budget.spend(WORK_PER_JUDGED_LINE, READING)
      if (tag === 'R') rule = headOf(text, skipBlanks(text, at + 2), MAX_RULE_LENGTH + 1).trim()
      else if (tag === 'G') generation = requireGeneration(text, skipBlanks(text, at + 2))
      else if (hasWord(text, at, '#frame')) isTimeline = true
      else if (isHistoryLine(text, at)) keepsHistory = true
      else if (!ruleComments.take(text, at, end)) notes.addHashLine(text, at, end)
    } else if (opensRuleFile(text, at)) {
      ruleFile = decodeRuleFile(text.subarray(at), budget)
      break
    } else if (isProse(headOf(text, at))) {
      requireOnlyProse(text, at, budget)
      break
    } else {
      const fault = `${quote(headOf(text, at))} is not a macrocell node.`
      throw faultAt(text, at, `${fault} Write a leaf with ".", "*" and "$", or a level and four children.`)
    }
  }
  // A timeline has a root for each of its frames.
  if (!isTimeline) nodes.requireOneRoot(end)
  const pattern = nodes.finish(lineEnd(text, start), end, budget).prepayMeasuring(budget)
  if (pattern.level === MAX_MACROCELL_LEVEL && pattern.bounds && !liesWithin(pattern.bounds, MAX_INPUT_INTEGER)) {
    throw faultAt(
      text,
      end,
      'The pattern reaches past the limit of 2^511 on coordinates. Move it nearer to the origin.',
    )
  }
  ruleFile ??= ruleComments.finish(budget)
  const states = nodes.states.withPlaces(text, budget)
  return { kind: 'file', pattern, generation, notes: notes.finish(), rule, ruleFile, states, keepsHistory }
}

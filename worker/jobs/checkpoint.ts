/**
 * A universe as a job stores it. Every later release must open every version of this.
 *
 * It holds the tree itself, where macrocell text would take twice the room, cost a slice's work to write and read
 * again, and fail for a pattern that has travelled past 2^511. So if life/tree/nodes.ts changes its layout, that is a new
 * version here, and the earlier ones get a converter. The same goes for the layout of a `DecisionTree`.
 *
 * Version 1 holds a Life-like rule's live cells, on the infinite plane or a finite grid, and is still written for those.
 * Version 2 adds states, rule files, strips, and cells that differ from a background.
 */

import { backgroundOf, type Grid, isLifeLike, isStrip, Pattern, type Rule, type Universe } from '../life/index.ts'
import { parseRule } from '../rules/index.ts'

const VERSIONS = [1, 2]

export interface CheckpointHeader {
  readonly version: number
  /** The canonical spelling, without a grid. */
  readonly rule: string
  readonly grid: Grid
  readonly generation: bigint
  /** The root's offset in words, and its level: its side is 2^level cells. */
  readonly root: number
  readonly level: number
  /** The root's top-left cell. */
  readonly x: bigint
  readonly y: bigint
  /** From version 2: how many states the rule has. That tells a History rule with its states from one without. */
  readonly states?: number
  /** From version 2: a root for each binary digit of a live cell's state less one, the lowest first. */
  readonly planes?: readonly number[]
  /** From version 2: whether the rule is the job's table, and not what its name says. */
  readonly hasTable?: boolean
}

export interface TableHeader {
  readonly neighbours: 4 | 8
  /** The offset in words of the decision tree's root, and how many words that tree has. */
  readonly root: number
  readonly length: number
  /** As 0xRRGGBB, by state. */
  readonly colours?: readonly (number | undefined)[]
}

/**
 * A rule that came as a file. It is kept compiled, since compiling may cost more than a slice, and a later release
 * might refuse it.
 */
export interface Table {
  readonly header: TableHeader
  /**
   * The decision tree in little-endian 32-bit words, and then the file in UTF-8. From the root, the states of NW, NE,
   * SW, SE, N, W, E and S each pick the word that is the next node's offset, and the centre's picks its next state.
   * A tree of four neighbours starts at N.
   */
  readonly tree: Uint8Array
}

export interface Checkpoint {
  readonly header: CheckpointHeader
  /**
   * Little-endian 32-bit words, up to 16 MiB of them, which was once the limit on a tree. The first 8 are zero, and
   * are the empty node. A leaf (level 4) is 16 rows of 16 bits from the top, with the leftmost cell in the lowest bit.
   * A branch is the offsets of its north-west, north-east, south-west and south-east children.
   */
  readonly tree: Uint8Array
  /** It never changes, so it is stored once for all of a job's checkpoints. */
  readonly table?: Table
}

const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT

const bytesOf = (words: Uint32Array): Uint8Array => new Uint8Array(words.buffer, words.byteOffset, words.byteLength)

const fileOf = (rule: Rule): string | undefined => (rule.class === 'tree' ? rule.file : undefined)

/** Undefined if the rule's name is enough. */
export function tableOf(rule: Rule): Table | undefined {
  if (rule.class !== 'tree' || rule.file === undefined) return undefined
  const { neighbours, root, entries } = rule.tree
  const file = new TextEncoder().encode(rule.file)
  const tree = new Uint8Array(entries.byteLength + file.length)
  tree.set(bytesOf(entries))
  tree.set(file, entries.byteLength)
  return { header: { neighbours, root, length: entries.length, colours: rule.colours }, tree }
}

/** Without the rule's table. Shares the pattern's memory. */
export function checkpointOf(universe: Universe): Checkpoint {
  const { pattern, rule, grid, generation } = universe
  const { words, root, planes, level, x, y } = pattern
  const header = { version: 1, rule: rule.name, grid, generation, root, level, x, y }
  const tree = bytesOf(words)
  if (isLifeLike(rule) && !isStrip(grid) && backgroundOf(universe) === undefined) return { header, tree }
  return { header: { ...header, version: 2, states: rule.states, planes, hasTable: fileOf(rule) !== undefined }, tree }
}

function ruleOf({ header: { rule: name, states = 2, hasTable }, table }: Checkpoint): Rule {
  if (!hasTable) return parseRule(name, { history: states > 2 }).rule
  if (!table) throw new Error("The checkpoint's rule table is missing")
  const { neighbours, root, length, colours } = table.header
  const entries = new Uint32Array(table.tree.buffer, table.tree.byteOffset, length)
  const file = new TextDecoder().decode(table.tree.subarray(length * WORD_BYTES))
  return { name, states, class: 'tree', tree: { neighbours, root, entries }, file, colours }
}

/** Shares the checkpoint's memory. @param rule The job's, if another of its checkpoints is open already. */
export function openCheckpoint(checkpoint: Checkpoint, rule?: Rule): Universe {
  const { header, tree } = checkpoint
  const { version, grid, generation, root, planes = [], level, x, y } = header
  if (!VERSIONS.includes(version)) {
    throw new Error(`The checkpoint has version ${version}, which a later release wrote. Deploy that release again.`)
  }
  const words = new Uint32Array(tree.buffer, tree.byteOffset, tree.length / WORD_BYTES)
  const pattern = new Pattern(words, [root, ...planes], level, x, y)
  return { pattern, rule: rule ?? ruleOf(checkpoint), grid, generation }
}

/**
 * A universe as a job stores it. Every later release must open every version of this.
 *
 * It holds the tree itself, where macrocell text would take twice the room, cost a slice's work to write and read
 * again, and fail for a pattern that has travelled past 2^511. So if life/tree/nodes.ts changes its layout, that is a new
 * version here, and version 1 gets a converter.
 */

import { type Grid, Pattern, type Universe } from '../life/index.ts'
import { parseRule } from '../rules/index.ts'

export const CHECKPOINT_VERSION = 1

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
}

export interface Checkpoint {
  readonly header: CheckpointHeader
  /**
   * Little-endian 32-bit words, at most MAX_PATTERN_BYTES of them. The first 8 are zero, and are the empty node.
   * A leaf (level 4) is 16 rows of 16 bits from the top, with the leftmost cell in the lowest bit. A branch is the
   * offsets of its north-west, north-east, south-west and south-east children.
   */
  readonly tree: Uint8Array
}

/** Shares the pattern's memory. */
export function checkpointOf({ pattern, rule, grid, generation }: Universe): Checkpoint {
  const { words, root, level, x, y } = pattern
  return {
    header: { version: CHECKPOINT_VERSION, rule: rule.name, grid, generation, root, level, x, y },
    tree: new Uint8Array(words.buffer, words.byteOffset, words.byteLength),
  }
}

/** Shares the checkpoint's memory. */
export function openCheckpoint({ header, tree }: Checkpoint): Universe {
  const { version, rule, grid, generation, root, level, x, y } = header
  if (version !== CHECKPOINT_VERSION) {
    throw new Error(`The checkpoint has version ${version}, which a later release wrote. Deploy that release again.`)
  }
  const words = new Uint32Array(tree.buffer, tree.byteOffset, tree.length / Uint32Array.BYTES_PER_ELEMENT)
  return { pattern: new Pattern(words, root, level, x, y), rule: parseRule(rule).rule, grid, generation }
}

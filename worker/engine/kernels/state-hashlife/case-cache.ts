/**
 * The leap of 16 x 16 bytes, which is 13 base cases, through a cache of their results.
 *
 * The recursion would find or make a branch for each square of four leaves, only to read its memo. That is two waits for
 * memory, where the cache takes one and makes no branch. It may forget, since a base case of bytes is cheap to redo.
 *
 * An entry is laid out as the start of a branch: four leaves, then their leap. A hash picks a pair of entries, of which
 * the first is the one used last. An entry of zeros is true, as empty space stays empty.
 */

import { LEAP, Nodes, UNKNOWN } from '../hashlife/nodes'
import { Fuel } from '../machine'
import { advanceByteLeaves } from './base-case'

/** The level of a branch of 16 x 16 bytes. Where cells are bits, no branch is this low. */
export const CACHED_LEVEL: i32 = 4

const ENTRY_BYTES: u32 = 20
const PAIR_BYTES: u32 = 2 * ENTRY_BYTES

/** Beside the base cases' own. */
const WORK_PER_LEAP: i32 = 180
const WORK_PER_MISS: i32 = 100
const BYTES_CLEARED_PER_WORK: u32 = 16

let cache: u32 = 0
let pairs: u32 = 0

/** Gives the cache its memory, which may be none if cells are bits. */
export function openCases(start: u32, bytes: u32): void {
  cache = start
  pairs = bytes / PAIR_BYTES
  forgetCases()
}

/** Entries name leaves by their addresses, so they hold only until leaves move. */
export function forgetCases(): void {
  memory.fill(cache, 0, pairs * PAIR_BYTES)
  Fuel.left -= (pairs * PAIR_BYTES) / BYTES_CLEARED_PER_WORK
}

/** Makes the pair's first entry the one for these leaves, and its second the one that was first. Returns their leap. */
function putFirst(first: u32, leaves: v128): u32 {
  const second = first + ENTRY_BYTES
  let future = Nodes.holds(second, leaves) ? load<u32>(second, LEAP) : UNKNOWN
  v128.store(second, v128.load(first))
  store<u32>(second, load<u32>(first, LEAP), LEAP)
  v128.store(first, leaves)
  if (future === UNKNOWN) {
    future = advanceByteLeaves(first, 2)
    Fuel.left -= WORK_PER_MISS
  }
  store<u32>(first, future, LEAP)
  return future
}

class Cases {
  @inline
  static leap(leaves: v128): u32 {
    const first = cache + <u32>((<u64>Nodes.hashBranch(leaves) * <u64>pairs) >> 32) * PAIR_BYTES
    return Nodes.holds(first, leaves) ? load<u32>(first, LEAP) : putFirst(first, leaves)
  }

  /** A square that is a branch already has a memo of its own, which nothing pushes out. */
  @inline
  static leapBranch(branch: u32): u32 {
    if (load<u32>(branch, LEAP) === UNKNOWN) store<u32>(branch, Cases.leap(v128.load(branch)), LEAP)
    return load<u32>(branch, LEAP)
  }
}

/** The middle of a branch of 16 x 16 bytes, 4 generations on. The squares are those of `leapOver` in hashlife.ts. */
export function leapByCases(branch: u32): u32 {
  Fuel.left -= WORK_PER_LEAP
  const nw = v128.load(load<u32>(branch))
  const ne = v128.load(load<u32>(branch, 4))
  const sw = v128.load(load<u32>(branch, 8))
  const se = v128.load(load<u32>(branch, 12))
  const north = Nodes.across(nw, ne)
  const south = Nodes.across(sw, se)
  const a = Cases.leapBranch(load<u32>(branch))
  const b = Cases.leap(north)
  const c = Cases.leapBranch(load<u32>(branch, 4))
  const d = Cases.leap(Nodes.down(nw, sw))
  const e = Cases.leap(Nodes.down(north, south))
  const f = Cases.leap(Nodes.down(ne, se))
  const g = Cases.leapBranch(load<u32>(branch, 8))
  const h = Cases.leap(south)
  const i = Cases.leapBranch(load<u32>(branch, 12))
  const leaves = i32x4(
    Cases.leap(i32x4(a, b, d, e)),
    Cases.leap(i32x4(b, c, e, f)),
    Cases.leap(i32x4(d, e, g, h)),
    Cases.leap(i32x4(e, f, h, i)),
  )
  return Nodes.join(leaves, true)
}

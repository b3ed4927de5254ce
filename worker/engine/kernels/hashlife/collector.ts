/**
 * HashLife's garbage collector: mark, then slide the survivors together.
 *
 * It runs only between attempts at a step, never inside one, so no node is held in a local variable
 * while it moves. An interrupted attempt pins the nodes that it was working on as it unwinds; with
 * them and their memos, the next attempt finds its way straight back.
 *
 * The homes are filled afresh afterwards, so meanwhile they hold a word for each node: first the
 * mark, then the new address.
 */

import { Fuel } from '../machine'
import { forgetCases } from '../state-hashlife/case-cache'
import { BUCKET_BYTES, Bucket } from './bucket'
import { forgetRecords } from './measure'
import { BRANCH_BYTES, EMPTY, GROUP_BYTES, LEAF_BYTES, LEAP, listAll, Nodes, STEP, UNKNOWN } from './nodes'

/** The deepest tree: inputs of 2^512 on a side, a step of 2^256, and room to spare. */
export const MAX_LEVEL: i32 = 600

/** A branch in progress pins nine squares and the four made from them. */
const PINS: usize = memory.data(MAX_LEVEL * 13 * 4, 16)
let pinsEnd: usize = PINS

const WORK_PER_NODE: i32 = 30
const WORK_PER_SURVIVOR: i32 = 45

/** While marking, a node's word holds its mark and, at this offset, its height. Greater heights count as equal. */
const HEIGHT: usize = 2
const TOP_HEIGHT: u32 = 6

let markedBytes: u32 = 0

export function pin(node: u32): void {
  store<u32>(pinsEnd, node)
  pinsEnd += 4
}

export function clearPins(): void {
  pinsEnd = PINS
}

class Marks {
  /** A home has a word for every 16 bytes of its group, and no node is shorter. */
  @inline
  static of(node: u32): u32 {
    return Nodes.homeOf(node) + ((node % GROUP_BYTES) >> 4) * 4
  }

  @inline
  static clear(first: u32, last: u32): void {
    for (let home = Nodes.homeOf(first); home <= last; home += GROUP_BYTES) memory.fill(home, 0, BUCKET_BYTES)
  }

  /** Where a node is going, or 0 if it is garbage. */
  @inline
  static moved(node: u32): u32 {
    return node === EMPTY ? EMPTY : load<u32>(Marks.of(node))
  }
}

/** Marks a node and all below it. The recursion is no deeper than the tree. */
function mark(node: u32): void {
  if (node <= UNKNOWN || load<u16>(Marks.of(node)) !== 0) return
  store<u16>(Marks.of(node), 1)
  if (Nodes.isLeaf(node)) {
    markedBytes += LEAF_BYTES
    return
  }
  markedBytes += BRANCH_BYTES
  for (let child: u32 = 0; child < 16; child += 4) mark(load<u32>(node + child))
}

function markNeeded(root: u32): void {
  Marks.clear(Nodes.firstBranch, Nodes.branchesEnd)
  Marks.clear(Nodes.firstLeaf, Nodes.leavesEnd - GROUP_BYTES)
  markedBytes = 0
  mark(root)
  for (let entry = PINS; entry < pinsEnd; entry += 4) {
    const node = load<u32>(entry)
    mark(node)
    mark(load<u32>(node, LEAP))
    mark(Bucket.unpack(load<u32>(node, STEP)))
  }
}

/**
 * Marks branches with their leaps until `quota` bytes are marked. A leap costs several times more to
 * work out again for each level, so the highest go first, and within a level the newest.
 */
function markMemos(quota: u32): void {
  // Children come before their parents, so one pass finds every height above the leaves.
  for (let node = Nodes.firstBranch; node < Nodes.branchesEnd; node = Nodes.after(node, BRANCH_BYTES)) {
    const below = load<u16>(Marks.of(Nodes.greatest(v128.load(node))), HEIGHT)
    store<u16>(Marks.of(node), min<u32>(below + 1, TOP_HEIGHT), HEIGHT)
  }
  for (let height = TOP_HEIGHT; height > 0; height--) {
    for (let node = Nodes.branchesEnd; node > Nodes.firstBranch && markedBytes < quota; ) {
      node = Nodes.before(node, BRANCH_BYTES)
      if (<u32>load<u16>(Marks.of(node), HEIGHT) !== height || load<u32>(node, LEAP) === UNKNOWN) continue
      mark(node)
      mark(load<u32>(node, LEAP))
    }
  }
  for (let node = Nodes.firstBranch; node < Nodes.branchesEnd; node = Nodes.after(node, BRANCH_BYTES))
    store<u16>(Marks.of(node), 0, HEIGHT)
}

function assignAddresses(): void {
  let to = Nodes.firstBranch
  for (let node = Nodes.firstBranch; node < Nodes.branchesEnd; node = Nodes.after(node, BRANCH_BYTES)) {
    if (load<u32>(Marks.of(node)) === 0) continue
    store<u32>(Marks.of(node), to)
    to = Nodes.after(to, BRANCH_BYTES)
  }
  to = Nodes.leavesEnd
  for (
    let node = Nodes.before(Nodes.leavesEnd, LEAF_BYTES);
    node >= Nodes.firstLeaf;
    node = Nodes.before(node, LEAF_BYTES)
  ) {
    if (load<u32>(Marks.of(node)) === 0) continue
    to = Nodes.before(to, LEAF_BYTES)
    store<u32>(Marks.of(node), to)
  }
}

function slideBranches(): void {
  let to = Nodes.firstBranch
  for (let node = Nodes.firstBranch; node < Nodes.branchesEnd; node = Nodes.after(node, BRANCH_BYTES)) {
    if (load<u32>(Marks.of(node)) === 0) continue
    const leap = load<u32>(node, LEAP)
    const step = load<u32>(node, STEP)
    for (let child: u32 = 0; child < 16; child += 4) store<u32>(to + child, Marks.moved(load<u32>(node + child)))
    const keepsLeap = leap === EMPTY || (leap !== UNKNOWN && Marks.moved(leap) !== 0)
    store<u32>(to, keepsLeap ? Marks.moved(leap) : UNKNOWN, LEAP)
    const keepsStep = Bucket.unpack(step) === EMPTY || Marks.moved(Bucket.unpack(step)) !== 0
    store<u32>(to, keepsStep ? Bucket.pack(Marks.moved(Bucket.unpack(step)), step & 255) : 0, STEP)
    to = Nodes.after(to, BRANCH_BYTES)
  }
  Nodes.branchesEnd = to
}

function slideLeaves(): void {
  let to = Nodes.leavesEnd
  for (
    let node = Nodes.before(Nodes.leavesEnd, LEAF_BYTES);
    node >= Nodes.firstLeaf;
    node = Nodes.before(node, LEAF_BYTES)
  ) {
    if (load<u32>(Marks.of(node)) === 0) continue
    to = Nodes.before(to, LEAF_BYTES)
    v128.store(to, v128.load(node))
    v128.store(to, v128.load(node, 16), 16)
  }
  Nodes.firstLeaf = to
}

/** Keeps the root, what is pinned, and memos up to `quota` bytes in all. Returns the root's new address. */
export function collect(root: u32, quota: u32): u32 {
  markNeeded(root)
  markMemos(quota)
  Fuel.left -= (Nodes.capacity() / BRANCH_BYTES) * WORK_PER_NODE + (markedBytes / BRANCH_BYTES) * WORK_PER_SURVIVOR
  assignAddresses()
  slideBranches()
  slideLeaves()
  for (let entry = PINS; entry < pinsEnd; entry += 4) store<u32>(entry, Marks.moved(load<u32>(entry)))
  const moved = Marks.moved(root)
  listAll()
  forgetRecords()
  forgetCases()
  return moved
}

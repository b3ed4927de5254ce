/**
 * HashLife's storage: a quadtree in which equal squares are one node, named by its address.
 *
 *     | table | branches, growing up ->        <- leaves, growing down |
 *
 * A leaf is 32 bytes: 16 rows of 16 bits. A branch is 24: its four children (north-west, north-east,
 * south-west, south-east) as one vector, then two memos of its future. Address 0 holds zeros, and so
 * serves as the empty leaf, the empty branch of every level, and its own future.
 *
 * HashLife spends most of its time finding nodes by their content, and with an ordinary hash table
 * most of that is waiting for memory. So nodes lie in groups of 256 bytes that each start with a
 * bucket, their home, and a branch is listed in the home of its newest child. A branch is usually
 * made just after that child, so child, home and branch lie close together; and a pattern that
 * repeats itself walks the groups in order. Only leaves, and the branches whose home is full, go to
 * the table, by their hash. So do the branches of leaves that hold bytes: those leaves come in so few
 * kinds that their homes would always be full.
 *
 * Nothing here checks for room. Callers watch `Nodes.room`, and call `findRoom` when it runs out.
 */

import { Fuel, WORKSPACE } from '../machine'
import { BUCKET_BYTES, Bucket } from './bucket'

export const EMPTY: u32 = 0
export const LEAF_LEVEL: i32 = 4
export const LEAF_SIDE: i32 = 16
export const LEAF_BYTES: u32 = 32
export const BRANCH_BYTES: u32 = 24

/** A branch's memos, by offset; see hashlife.ts. */
export const LEAP: usize = 16
export const STEP: usize = 20
/** In place of a node that is not known. No node has an odd address. */
export const UNKNOWN: u32 = 1

/** A home, then 8 branches or 6 leaves. */
export const GROUP_BYTES: u32 = 256

const TABLE: u32 = WORKSPACE
/** A small table stays in the cache, so it starts small and is rebuilt as it fills. */
const FIRST_BUCKETS: u32 = 128
/** How many of a bucket's 16 slots may be taken on average: while the table can grow, and after. */
const GROWING_LOAD: u32 = 10
const FINAL_LOAD: u32 = 14

const WORK_PER_RELISTED_NODE: i32 = 18
/** For each wrong node or full bucket that a search meets. These are rare, unless cells were chosen to collide. */
const WORK_PER_PROBE: i32 = 6
/** Relisting cannot stop halfway, so its count stops here instead of overflowing. */
const LEAST_FUEL: i32 = -(1 << 30)

let buckets: u32 = 0
let mostBuckets: u32 = 0
let nodesInTable: u32 = 0

export class Nodes {
  /** Whether a cell is a byte, and a leaf 4 x 4 of them; see ../state-hashlife/. */
  static hasStates: bool = false
  static firstBranch: u32 = 0
  static branchesEnd: u32 = 0
  static firstLeaf: u32 = 0
  static leavesEnd: u32 = 0
  /** How many more nodes may be made before the reserve that `findRoom` was asked for is touched. */
  static room: i32 = 0

  /** The bytes that nodes may take, without their homes. */
  @inline
  static capacity(): u32 {
    return Nodes.bytesBetween(Nodes.firstBranch, Nodes.leavesEnd)
  }

  /** Of the whole groups between two addresses, the bytes that are for nodes. */
  @inline
  static bytesBetween(low: u32, high: u32): u32 {
    return ((high - low) / GROUP_BYTES) * (GROUP_BYTES - BUCKET_BYTES)
  }

  @inline
  static isLeaf(node: u32): bool {
    return node >= Nodes.firstLeaf
  }

  @inline
  static homeOf(node: u32): u32 {
    return node & ~(GROUP_BYTES - 1)
  }

  /** Whether a branch is looked for in a home before the table. */
  @inline
  static hasHome(childrenAreLeaves: bool): bool {
    return !(childrenAreLeaves && Nodes.hasStates)
  }

  @inline
  static isInTable(bucket: u32): bool {
    return bucket < Nodes.homeOf(Nodes.firstBranch)
  }

  /** The place of the next node of this size, going up. */
  @inline
  static after(node: u32, bytes: u32): u32 {
    return node + bytes + ((node + bytes) % GROUP_BYTES === 0 ? BUCKET_BYTES : 0)
  }

  /** The same, going down. */
  @inline
  static before(node: u32, bytes: u32): u32 {
    return node - bytes - (node % GROUP_BYTES === BUCKET_BYTES ? BUCKET_BYTES : 0)
  }

  /** Of two squares side by side, given by their children, the square that straddles them. */
  @inline
  static across(west: v128, east: v128): v128 {
    return v128.shuffle<u32>(west, east, 1, 4, 3, 6)
  }

  @inline
  static down(north: v128, south: v128): v128 {
    return v128.shuffle<u32>(north, south, 2, 3, 4, 5)
  }

  @inline
  static greatest(lanes: v128): u32 {
    const pairs = i32x4.max_u(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1))
    return i32x4.extract_lane(i32x4.max_u(pairs, v128.shuffle<u32>(pairs, pairs, 1, 0, 3, 2)), 0)
  }

  /** The child that was made last; EMPTY if all are. Of leaves that is the lowest address other than 0. */
  @inline
  static newest(children: v128, areLeaves: bool): u32 {
    return areLeaves ? -Nodes.greatest(i32x4.neg(children)) : Nodes.greatest(children)
  }

  @inline
  static mix(content: v128): u64 {
    const low = <u64>i64x2.extract_lane(content, 0)
    const high = <u64>i64x2.extract_lane(content, 1)
    return low * 0x9e3779b97f4a7c15 + high * 0xc2b2ae3d27d4eb4f
  }

  @inline
  static hashBranch(children: v128): u32 {
    return <u32>(Nodes.mix(children) >> 32)
  }

  /** A product's upper bits never reach its lower ones, and sparse cells need them to; hence the extra rounds. */
  @inline
  static hashLeaf(upper: v128, lower: v128): u32 {
    const first = Nodes.mix(upper)
    const both = (first ^ (first >> 29)) * 0xd6e8feb86659fd93 + Nodes.mix(lower)
    return <u32>(((both ^ (both >> 32)) * 0x9e3779b97f4a7c15) >> 32)
  }

  /** The hash's upper bits choose the bucket, as a leaf's lowest choose its tag. */
  @inline
  static bucketOf(hash: u32): u32 {
    return TABLE + <u32>((<u64>hash * <u64>buckets) >> 32) * BUCKET_BYTES
  }

  /** Where a full bucket of the table spills. */
  @inline
  static nextBucket(bucket: u32): u32 {
    return bucket + BUCKET_BYTES === TABLE + buckets * BUCKET_BYTES ? TABLE : bucket + BUCKET_BYTES
  }

  @inline
  static holds(address: u32, content: v128): bool {
    return !v128.any_true(v128.xor(v128.load(address), content))
  }

  /** The one branch with these children. This much usually finds it, and is small enough to inline. */
  @inline
  static join(children: v128, areLeaves: bool): u32 {
    const newest = Nodes.newest(children, areLeaves)
    if (newest === EMPTY) return EMPTY
    const tag = Bucket.tagOfChildren(children)
    const bucket = Nodes.hasHome(areLeaves) ? Nodes.homeOf(newest) : Nodes.bucketOf(Nodes.hashBranch(children))
    const slots = Bucket.slotsWith(bucket, tag)
    if (slots !== 0) {
      const node = Bucket.nodeIn(bucket, ctz(slots))
      // The table lists leaves too, whose cells may look like these children. A home lists none.
      if (Nodes.holds(node, children) && (Nodes.hasHome(areLeaves) || !Nodes.isLeaf(node))) return node
    }
    return findOrMakeBranch(children, tag, bucket, slots & (slots - 1))
  }
}

/** `Nodes.join`, for where size matters more than speed. */
export function join(children: v128): u32 {
  return Nodes.join(children, Nodes.isLeaf(Nodes.greatest(children)))
}

/** Goes on with a search from the given slots of its first bucket. */
function findOrMakeBranch(children: v128, tag: v128, firstBucket: u32, firstSlots: i32): u32 {
  let bucket = firstBucket
  let slots = firstSlots
  while (slots !== 0 || Bucket.isFull(bucket)) {
    if (slots !== 0) {
      const node = Bucket.nodeIn(bucket, ctz(slots))
      if (Nodes.holds(node, children) && !Nodes.isLeaf(node)) return node
      slots &= slots - 1
    } else {
      bucket = Nodes.isInTable(bucket) ? Nodes.nextBucket(bucket) : Nodes.bucketOf(Nodes.hashBranch(children))
      slots = Bucket.slotsWith(bucket, tag)
    }
    Fuel.left -= WORK_PER_PROBE
  }
  const node = Nodes.branchesEnd
  Nodes.branchesEnd = Nodes.after(node, BRANCH_BYTES)
  v128.store(node, children)
  store<u64>(node, UNKNOWN, LEAP)
  Bucket.add(bucket, tag, node)
  // Homes are cleared just ahead of their nodes, so that a small job clears few.
  Bucket.clear(Nodes.homeOf(node + GROUP_BYTES))
  nodesInTable += <u32>Nodes.isInTable(bucket)
  Nodes.room--
  return node
}

/** The one leaf with these rows: 0 to 7, and 8 to 15. */
export function leafOf(upper: v128, lower: v128): u32 {
  if (!v128.any_true(v128.or(upper, lower))) return EMPTY
  const hash = Nodes.hashLeaf(upper, lower)
  const tag = Bucket.tagOfHash(hash)
  let bucket = Nodes.bucketOf(hash)
  let slots = Bucket.slotsWith(bucket, tag)
  while (slots !== 0 || Bucket.isFull(bucket)) {
    if (slots !== 0) {
      const node = Bucket.nodeIn(bucket, ctz(slots))
      if (Nodes.isLeaf(node) && Nodes.holds(node, upper) && Nodes.holds(node + 16, lower)) return node
      slots &= slots - 1
    } else {
      bucket = Nodes.nextBucket(bucket)
      slots = Bucket.slotsWith(bucket, tag)
    }
    Fuel.left -= WORK_PER_PROBE
  }
  const node = Nodes.before(Nodes.firstLeaf, LEAF_BYTES)
  Nodes.firstLeaf = node
  v128.store(node, upper)
  v128.store(node, lower, 16)
  Bucket.add(bucket, tag, node)
  Bucket.clear(Nodes.homeOf(node - GROUP_BYTES))
  nodesInTable++
  Nodes.room--
  return node
}

/** False if the table is as full as it may ever be. */
function listInTable(node: u32, hash: u32, tag: v128): bool {
  if (nodesInTable >= buckets * FINAL_LOAD) return false
  let bucket = Nodes.bucketOf(hash)
  while (Bucket.isFull(bucket)) {
    bucket = Nodes.nextBucket(bucket)
    Fuel.left = max(LEAST_FUEL, Fuel.left - WORK_PER_PROBE)
  }
  Bucket.add(bucket, tag, node)
  nodesInTable++
  return true
}

function clearHomes(first: u32, last: u32): void {
  for (let home = Nodes.homeOf(first); home <= last; home += GROUP_BYTES) Bucket.clear(home)
}

function tryToListAll(): bool {
  const bytes = Nodes.capacity() - Nodes.bytesBetween(Nodes.branchesEnd, Nodes.firstLeaf)
  Fuel.left -= (bytes / BRANCH_BYTES) * WORK_PER_RELISTED_NODE + buckets * 2
  nodesInTable = 0
  memory.fill(TABLE, 0, buckets * BUCKET_BYTES)
  clearHomes(Nodes.firstBranch, Nodes.branchesEnd + GROUP_BYTES)
  clearHomes(Nodes.firstLeaf - GROUP_BYTES, Nodes.leavesEnd - GROUP_BYTES)
  for (let node = Nodes.firstLeaf; node < Nodes.leavesEnd; node = Nodes.after(node, LEAF_BYTES)) {
    const hash = Nodes.hashLeaf(v128.load(node), v128.load(node, 16))
    if (!listInTable(node, hash, Bucket.tagOfHash(hash))) return false
  }
  for (let node = Nodes.firstBranch; node < Nodes.branchesEnd; node = Nodes.after(node, BRANCH_BYTES)) {
    const children = v128.load(node)
    const tag = Bucket.tagOfChildren(children)
    const areLeaves = Nodes.isLeaf(Nodes.greatest(children))
    const home = Nodes.homeOf(Nodes.newest(children, areLeaves))
    if (Nodes.hasHome(areLeaves) && !Bucket.isFull(home)) Bucket.add(home, tag, node)
    else if (!listInTable(node, Nodes.hashBranch(children), tag)) return false
  }
  return true
}

function growTable(): bool {
  if (buckets === mostBuckets) return false
  buckets = min(mostBuckets, buckets * 16)
  return true
}

/** Lists every node afresh. If the table cannot hold them it is left full, so no more are made. */
export function listAll(): void {
  while (!tryToListAll() && growTable()) {}
}

function roomInTable(): i32 {
  return <i32>(buckets * (buckets < mostBuckets ? GROWING_LOAD : FINAL_LOAD) - nodesInTable)
}

/**
 * Sets `Nodes.room`, with `spare` nodes held in reserve, and grows the table if it is short.
 * Returns how many nodes can surely be made before garbage must be collected.
 */
export function findRoom(spare: i32): i32 {
  while (roomInTable() - spare < <i32>buckets && growTable()) listAll()
  // The two ends stay far enough apart that neither clears a home of the other's.
  const inMemory = <i32>(Nodes.bytesBetween(Nodes.branchesEnd, Nodes.firstLeaf) - 3 * GROUP_BYTES) / <i32>LEAF_BYTES
  Nodes.room = min(inMemory, roomInTable()) - spare
  return min(inMemory, <i32>(mostBuckets * FINAL_LOAD - nodesInTable)) - spare
}

/** Starts with no nodes, in the memory up to the address `end`. */
export function clearNodes(end: u32): void {
  mostBuckets = (end - TABLE) / 12 / BUCKET_BYTES
  buckets = min(mostBuckets, FIRST_BUCKETS)
  Nodes.firstBranch = Nodes.homeOf(TABLE + mostBuckets * BUCKET_BYTES) + GROUP_BYTES + BUCKET_BYTES
  Nodes.leavesEnd = Nodes.homeOf(end) + BUCKET_BYTES
  Nodes.branchesEnd = Nodes.firstBranch
  Nodes.firstLeaf = Nodes.leavesEnd
  Nodes.room = 0
  listAll()
}

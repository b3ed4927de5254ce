/**
 * The population and the bounds of a node, remembered so that after a step only new nodes are visited.
 *
 * A record is 32 bytes:
 *
 *     | node: u32 | leaves that hold a cell: f32 | population: u64 | margins: 4 x u32 |
 *
 * The margins are the dead columns or rows at the left, top, right and bottom. Records lie in a hash
 * table with linear probing, apart from the nodes, so a run that is never measured does not pay for them.
 * A full table is emptied whole. Dropping single records instead could make a walk take exponential time.
 */

import { Fuel } from '../machine'
import { stateHashLayer } from '../state-hashlife/layers'
import { EMPTY, LEAF_LEVEL, Nodes } from './nodes'

/** Up to this level, margins fit in 32 bits and populations in 64. */
export const MAX_MEASURED_LEVEL: i32 = 30

const RECORD_BYTES: u32 = 32
export const LEAF_COUNT: usize = 4
export const POPULATION: usize = 8
export const MARGINS: usize = 16
export const NO_RECORD: u32 = 0

/** Lower nodes are the most numerous, and cheap to measure again. Each of their levels has one scratch record. */
const FIRST_STORED_LEVEL: i32 = 6
const SCRATCH: usize = memory.data((FIRST_STORED_LEVEL - LEAF_LEVEL) * RECORD_BYTES, 16)

/** For each child, the margins beside which its sibling lies. */
const BESIDE_SIBLING: usize = memory.data<i32>([0, 0, -1, -1, -1, 0, 0, -1, 0, -1, -1, 0, -1, -1, 0, 0], 16)

const FIRST_SLOTS: u32 = 512

const WORK_PER_NODE: i32 = 15
const WORK_PER_PROBE: i32 = 8

let table: u32 = 0
let mostSlots: u32 = 0
let slots: u32 = 0
/** How many more records may be stored. At 0, the table is emptied before it is next used. */
let room: u32 = 0

/** Starts with no records, in the given memory. */
export function openRecords(start: u32, bytes: u32): void {
  table = start
  mostSlots = bytes / RECORD_BYTES
  slots = min(mostSlots, FIRST_SLOTS)
  room = 0
}

/** For when nodes have moved. */
export function forgetRecords(): void {
  room = 0
}

function clearTable(): void {
  memory.fill(table, 0, slots * RECORD_BYTES)
  room = slots - slots / 4
  Fuel.left -= slots * 2
}

/** The node's record, or the vacant slot where it belongs. */
function slotOf(node: u32): u32 {
  let slot = <u32>((<u64>(node * 0x9e3779b1) * <u64>slots) >> 32)
  while (true) {
    Fuel.left -= WORK_PER_PROBE
    const owner = load<u32>(table + slot * RECORD_BYTES)
    if (owner === node || owner === EMPTY) return table + slot * RECORD_BYTES
    if (++slot === slots) slot = 0
  }
}

/** The address of the live cells of a node of LEAF_LEVEL, as 16 rows of 16 bits. To be read before the next call. */
export function liveCellsOf(node: u32): u32 {
  return Nodes.hasStates ? stateHashLayer(node, 0) : node
}

function measureLeaf(leaf: u32): u32 {
  const a = load<u64>(leaf)
  const b = load<u64>(leaf, 8)
  const c = load<u64>(leaf, 16)
  const d = load<u64>(leaf, 24)
  const fourRows = a | b | c | d
  const twoRows = <u32>(fourRows | (fourRows >> 32))
  const columns = (twoRows | (twoRows >> 16)) & 0xffff
  const zero = i16x8.splat(0)
  const rows = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.ne(v128.load(leaf), zero), i16x8.ne(v128.load(leaf, 16), zero)))
  store<f32>(SCRATCH, 1, LEAF_COUNT)
  store<u64>(SCRATCH, popcnt(a) + popcnt(b) + popcnt(c) + popcnt(d), POPULATION)
  v128.store(SCRATCH, i32x4(ctz(columns), ctz(rows), clz(columns) - 16, clz(rows) - 16), MARGINS)
  return <u32>SCRATCH
}

/** The record of a node that is not empty, to be read before the next call. NO_RECORD if the table filled up. */
export function measure(node: u32, level: i32): u32 {
  if (level === LEAF_LEVEL) return measureLeaf(liveCellsOf(node))
  const isStored = level >= FIRST_STORED_LEVEL
  if (isStored) {
    const known = slotOf(node)
    if (load<u32>(known) === node) return known
  }
  const half = i32x4.splat(1 << (level - 1))
  let leaves: f32 = 0
  let population: u64 = 0
  let margins = i32x4.splat(-1)
  for (let i: u32 = 0; i < 4; i++) {
    const child = load<u32>(node + i * 4)
    if (child === EMPTY) continue
    const part = measure(child, level - 1)
    if (part === NO_RECORD) return NO_RECORD
    Fuel.left -= WORK_PER_NODE
    leaves += load<f32>(part, LEAF_COUNT)
    population += load<u64>(part, POPULATION)
    const siblings = v128.and(half, v128.load(BESIDE_SIBLING + i * 16))
    margins = i32x4.min_u(margins, i32x4.add(v128.load(part, MARGINS), siblings))
  }
  let record = <u32>SCRATCH + (level - LEAF_LEVEL) * RECORD_BYTES
  if (isStored) {
    if (room === 0) return NO_RECORD
    room--
    record = slotOf(node)
  }
  store<u32>(record, node)
  store<f32>(record, leaves, LEAF_COUNT)
  store<u64>(record, population, POPULATION)
  v128.store(record, margins, MARGINS)
  return record
}

/**
 * As `measure`, but empties and enlarges the table as needed. Every node below then has its record too.
 * NO_RECORD if the largest table cannot hold them.
 */
export function hashMeasure(node: u32, level: i32): u32 {
  while (true) {
    const startsEmpty = room === 0
    if (startsEmpty) clearTable()
    const record = measure(node, level)
    if (record !== NO_RECORD || (startsEmpty && slots === mostSlots)) return record
    slots = min(mostSlots, slots * 4)
  }
}

/**
 * Between a node of 16 x 16 bytes, which is two levels above the leaves, and the leaves of a pattern's layers: first the
 * live cells, then each binary digit of the state less one.
 */

import { Decay } from '../byte-tiles/decay'
import { join } from '../hashlife/nodes'
import { Fuel, INBOX } from '../machine'
import { byteLeafOf } from './leaves'

/** The most nodes that `joinLayers` makes. */
export const NODES_PER_SQUARE: i32 = 21

const WORK_PER_LAYER: i32 = 40
const WORK_PER_JOINED_SQUARE: i32 = 350

/** 16 rows of 16 bytes, where layers are added up. Zero between squares. */
const SQUARE: usize = memory.data(256, 16)

class Layers {
  /** A leaf's cells in a layer, a row in each 16 bits of the result, from bit 0. */
  @inline
  static bitsOf(leaf: u32, layer: i32): u64 {
    const states = v128.load(leaf)
    const isLive = i8x16.ne(states, i8x16.splat(0))
    const digits = v128.and(i8x16.shl(i8x16.add(states, isLive), 8 - layer), isLive)
    const bits = <u64>i8x16.bitmask(layer === 0 ? isLive : digits)
    const pairs = (bits | (bits << 24)) & 0x000000ff000000ff
    return (pairs | (pairs << 12)) & 0x000f000f000f000f
  }

  /** Four rows, from the two leaves whose addresses lie at `west`, and the two at `east`. */
  @inline
  static fourRows(west: u32, east: u32, layer: i32): u64 {
    return (
      Layers.bitsOf(load<u32>(west), layer) |
      (Layers.bitsOf(load<u32>(west, 4), layer) << 4) |
      (Layers.bitsOf(load<u32>(east), layer) << 8) |
      (Layers.bitsOf(load<u32>(east, 4), layer) << 12)
    )
  }

  @inline
  static leafAt(corner: usize): u32 {
    return byteLeafOf(i32x4(load<u32>(corner), load<u32>(corner, 16), load<u32>(corner, 32), load<u32>(corner, 48)))
  }
}

/** Puts one layer of a node in INBOX, and returns that address. */
export function stateHashLayer(node: u32, layer: i32): u32 {
  Fuel.left -= WORK_PER_LAYER
  for (let band: u32 = 0; band < 4; band++) {
    const pair = node + (band >> 1) * 8
    const half = (band & 1) * 8
    store<u64>(INBOX + band * 8, Layers.fourRows(load<u32>(pair) + half, load<u32>(pair, 4) + half, layer))
  }
  return <u32>INBOX
}

/** Adds the leaf in INBOX to the square that `joinLayers` will take. False if a cell's state is then past the rule's last. */
export function stateHashAddLayer(layer: i32): bool {
  Fuel.left -= WORK_PER_LAYER
  const weight: i32 = layer === 0 ? 1 : 1 << (layer - 1)
  const amount = i8x16.splat(<i8>weight)
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128)
  const last = i8x16.splat(<i8>(Decay.states - 1))
  let excess = i8x16.splat(0)
  for (let y: usize = 0; y < 16; y++) {
    const row = v128.load16_splat(INBOX + y * 2)
    const halves = v128.shuffle<u8>(row, row, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1)
    const added = v128.and(i8x16.eq(v128.and(halves, bits), bits), amount)
    const states = v128.load(SQUARE + y * 16)
    excess = v128.or(excess, i8x16.sub_sat_u(added, i8x16.sub(last, states)))
    v128.store(SQUARE + y * 16, i8x16.add(states, added))
  }
  return !v128.any_true(excess)
}

function quarterAt(corner: usize): u32 {
  return join(
    i32x4(Layers.leafAt(corner), Layers.leafAt(corner + 4), Layers.leafAt(corner + 64), Layers.leafAt(corner + 68)),
  )
}

/** The node of the layers that were added since the last one. */
export function joinLayers(): u32 {
  Fuel.left -= WORK_PER_JOINED_SQUARE
  const node = join(i32x4(quarterAt(SQUARE), quarterAt(SQUARE + 8), quarterAt(SQUARE + 128), quarterAt(SQUARE + 136)))
  clearLayers()
  return node
}

export function clearLayers(): void {
  memory.fill(SQUARE, 0, 256)
}

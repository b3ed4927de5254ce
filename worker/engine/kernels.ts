/** The exports that every engine's kernels share. WebAssembly has 0 and 1 for booleans. */

import type { Box } from '../life/index.ts'
import type { Origin } from '../life/tree/scan.ts'

export type Flag = 0 | 1

export interface Address {
  readonly value: number
}

export interface Kernels {
  readonly memory: WebAssembly.Memory
  readonly INBOX: Address
  readonly RULE_TABLE: Address
  setRule(kind: number): void
  setFuel(units: number): void
  fuelLeft(): number
}

/** A box that the kernel has left at an address, as its first column and row and then its last. */
export function boxAt(words: Uint32Array, address: Address, origin: Origin): Box {
  const at = address.value >> 2
  const [left, top, right, bottom] = [words[at] | 0, words[at + 1] | 0, words[at + 2] | 0, words[at + 3] | 0]
  const [width, height] = [BigInt(right - left + 1), BigInt(bottom - top + 1)]
  return { x: origin.x + BigInt(left), y: origin.y + BigInt(top), width, height }
}

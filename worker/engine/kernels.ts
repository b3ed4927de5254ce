/** The exports that every engine's kernels share. WebAssembly has 0 and 1 for booleans. */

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

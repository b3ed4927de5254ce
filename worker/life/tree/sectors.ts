import type { Budget } from '../budget.ts'
import { TooLargeError } from '../errors.ts'
import { ABSENT, NodeMap } from './node-map.ts'

/** A sector is a square of side 2^16, so that a cell's place in it takes 32 bits. */
export const SECTOR_LEVEL = 16
export const SECTOR_SHIFT = BigInt(SECTOR_LEVEL)
export const SECTOR_SIDE = 2 ** SECTOR_LEVEL

/** Each sector is a few hundred bytes of objects. Many more would not fit in a tree anyway. */
export const MAX_SECTORS = 2 ** 15

/** Sectors this close to the origin are keyed by a small integer, which needs no string. */
const NEAR = 2 ** 14

const WORK_PER_SECTOR = 1200

/** Numbers the sectors that cells lie in, from 0, in the order of their first cells. */
export class SectorNumbers {
  readonly #budget: Budget
  /** Not a `Map`, which hashes small integers in a fixed way and counts no collisions. It hashes strings with a seed. */
  readonly #near: NodeMap
  readonly #far = new Map<string, number>()
  #count = 0

  constructor(budget: Budget) {
    this.#budget = budget
    this.#near = new NodeMap(budget)
  }

  /** The number of the sector that holds a cell. @throws TooLargeError past MAX_SECTORS. */
  of(x: number | bigint, y: number | bigint): number {
    const column = typeof x === 'number' ? Math.floor(x / SECTOR_SIDE) : x >> SECTOR_SHIFT
    const row = typeof y === 'number' ? Math.floor(y / SECTOR_SIDE) : y >> SECTOR_SHIFT
    if (column >= -NEAR && column < NEAR && row >= -NEAR && row < NEAR) {
      const key = (Number(row) + NEAR) * 2 * NEAR + Number(column) + NEAR + 1
      const known = this.#near.get(key)
      return known === ABSENT ? this.#near.add(key, this.#next()) : known
    }
    const key = `${column.toString(16)},${row.toString(16)}`
    const number = this.#far.get(key) ?? this.#next()
    this.#far.set(key, number)
    return number
  }

  #next(): number {
    if (this.#count === MAX_SECTORS) {
      throw new TooLargeError(
        `The cells are scattered over more than ${MAX_SECTORS} squares of side ${SECTOR_SIDE}. ` +
          'Use fewer cells, or cells that lie closer together.',
        MAX_SECTORS,
      )
    }
    this.#budget.record(WORK_PER_SECTOR)
    return this.#count++
  }
}

import type { Budget } from '../budget.ts'
import { bitLength, max, min, powerOfTwo } from '../integers.ts'
import { NumberList } from '../number-list.ts'
import { Pattern } from '../pattern.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node, TreeBuilder } from './nodes.ts'
import { SECTOR_LEVEL, SECTOR_SHIFT, SectorNumbers } from './sectors.ts'

const WORK_PER_CELL = 100
const WORK_PER_NODE = 60

interface Sector {
  readonly column: bigint
  readonly row: bigint
  readonly places: NumberList<Uint32Array>
}

/** Moves each of 16 bits to twice its position. */
function spread(bits: number): number {
  let wide = (bits | (bits << 8)) & 0x00ff00ff
  wide = (wide | (wide << 4)) & 0x0f0f0f0f
  wide = (wide | (wide << 2)) & 0x33333333
  return (wide | (wide << 1)) & 0x55555555
}

/**
 * A cell's place in its sector: from the top, two bits for the child taken at each level, then 8
 * bits for its place in the leaf. Sorted places therefore list each node's cells together.
 */
function placeOf(x: number, y: number): number {
  return (((spread(y >> 4) << 1) | spread(x >> 4)) << 8) | ((y & 15) << 4) | (x & 15)
}

const offsetInSector = (coordinate: number | bigint): number =>
  typeof coordinate === 'number' ? coordinate & 0xffff : Number(coordinate & 0xffffn)

/** Builds a pattern from cells in any order and at any distance, at 4 bytes a cell. A cell may come twice. */
export class PointBuilder {
  readonly #budget: Budget
  readonly #tree: TreeBuilder
  readonly #numbers: SectorNumbers
  readonly #sectors: Sector[] = []
  readonly #leaf = new Uint32Array(LEAF_WORDS)

  constructor(budget: Budget) {
    this.#budget = budget
    this.#tree = new TreeBuilder(budget)
    this.#numbers = new SectorNumbers(budget)
  }

  /** Makes a cell alive. A number must be a safe integer. */
  add(x: number | bigint, y: number | bigint): void {
    this.#sectorOf(x, y).places.push(placeOf(offsetInSector(x), offsetInSector(y)))
  }

  /** Ends the builder's use. */
  finish(): Pattern {
    const sectors = this.#sectors
    if (sectors.length === 0) return Pattern.EMPTY
    // The lists are held beside the tree as it grows, and up to half of each is spare.
    for (const { places } of sectors) places.trim()
    const left = sectors.map(({ column }) => column).reduce(min)
    const top = sectors.map(({ row }) => row).reduce(min)
    const span = sectors.map(({ column, row }) => max(column - left, row - top)).reduce(max)
    const height = bitLength(span)
    const root = this.#joinSectors(sectors, left, top, height)
    const [x, y] = [left << SECTOR_SHIFT, top << SECTOR_SHIFT]
    return new Pattern(this.#tree.finish(), root, SECTOR_LEVEL + height, x, y).prepayMeasuring(this.#budget)
  }

  #sectorOf(x: number | bigint, y: number | bigint): Sector {
    const number = this.#numbers.of(x, y)
    this.#sectors[number] ??= {
      column: BigInt(x) >> SECTOR_SHIFT,
      row: BigInt(y) >> SECTOR_SHIFT,
      places: new NumberList(Uint32Array),
    }
    return this.#sectors[number]
  }

  /** The node that is 2^height sectors on a side, with the sector (left, top) in its corner. */
  #joinSectors(sectors: readonly Sector[], left: bigint, top: bigint, height: number): Node {
    if (sectors.length === 0) return EMPTY
    if (height === 0) {
      const { items, length } = sectors[0].places
      this.#spend(length * WORK_PER_CELL)
      return this.#joinPlaces(items.subarray(0, length).sort(), 0, length, SECTOR_LEVEL)
    }
    this.#spend((sectors.length + 4) * WORK_PER_NODE)
    const [middleX, middleY] = [left + powerOfTwo(height - 1), top + powerOfTwo(height - 1)]
    const quarters: Sector[][] = [[], [], [], []]
    for (const sector of sectors) {
      quarters[(sector.row < middleY ? 0 : 2) + (sector.column < middleX ? 0 : 1)].push(sector)
    }
    return this.#tree.branch(
      this.#joinSectors(quarters[0], left, top, height - 1),
      this.#joinSectors(quarters[1], middleX, top, height - 1),
      this.#joinSectors(quarters[2], left, middleY, height - 1),
      this.#joinSectors(quarters[3], middleX, middleY, height - 1),
    )
  }

  /** The node that holds the sorted places from `start` up to `end`. */
  #joinPlaces(places: Uint32Array, start: number, end: number, level: number): Node {
    if (start === end) return EMPTY
    this.#spend(WORK_PER_NODE)
    if (level === LEAF_LEVEL) {
      const leaf = this.#leaf
      for (let i = 0; i < LEAF_WORDS; i++) leaf[i] = 0
      for (let i = start; i < end; i++) leaf[(places[i] & 0xff) >> 5] |= 1 << (places[i] & 31)
      return this.#tree.leaf(leaf, 0)
    }
    const northEast = firstInChild(places, start, end, level, 1)
    const southWest = firstInChild(places, northEast, end, level, 2)
    const southEast = firstInChild(places, southWest, end, level, 3)
    return this.#tree.branch(
      this.#joinPlaces(places, start, northEast, level - 1),
      this.#joinPlaces(places, northEast, southWest, level - 1),
      this.#joinPlaces(places, southWest, southEast, level - 1),
      this.#joinPlaces(places, southEast, end, level - 1),
    )
  }

  #spend(units: number): void {
    this.#budget.spend(units, 'building the pattern')
  }
}

/** By bisection, the first of a node's sorted places that lies in the given child or a later one. */
function firstInChild(places: Uint32Array, start: number, end: number, level: number, child: number): number {
  let [low, high] = [start, end]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (((places[middle] >>> (2 * (level - 1))) & 3) < child) low = middle + 1
    else high = middle
  }
  return low
}

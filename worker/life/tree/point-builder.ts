import type { Budget } from '../budget.ts'
import { InvalidRequestError } from '../errors.ts'
import { bitLength, max, min, powerOfTwo } from '../integers.ts'
import { NumberList } from '../number-list.ts'
import { type Layers, MAX_LAYERS, Pattern } from '../pattern.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node, TreeBuilder } from './nodes.ts'
import { SECTOR_LEVEL, SECTOR_SHIFT, SectorNumbers } from './sectors.ts'
import { layerBitsOf, layersFor } from './states.ts'

const WORK_PER_CELL = 100
const WORK_PER_CELL_WITH_STATE = 450
const WORK_PER_NODE = 60

interface Sector {
  readonly column: bigint
  readonly row: bigint
  readonly places: NumberList<Uint32Array>
  /** The state at each place, from when the first is not 1. */
  states?: NumberList<Uint8Array>
  /** Its nodes, once they are built. */
  layers: Layers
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

/** The x of a place, or with `axis` 1 its y. */
function coordinateOf(place: number, axis: 0 | 1): bigint {
  let value = (place >>> (4 * axis)) & 15
  for (let bit = LEAF_LEVEL; bit < SECTOR_LEVEL; bit++) value |= ((place >>> (2 * bit + axis)) & 1) << bit
  return BigInt(value)
}

const offsetInSector = (coordinate: number | bigint): number =>
  typeof coordinate === 'number' ? coordinate & 0xffff : Number(coordinate & 0xffffn)

/**
 * Builds a pattern from cells in any order and at any distance, at 4 bytes a cell, or 5 with states. A cell may come
 * twice, in one state.
 */
export class PointBuilder {
  readonly #budget: Budget
  readonly #tree: TreeBuilder
  readonly #numbers: SectorNumbers
  readonly #sectors: Sector[] = []
  readonly #leaf = new Uint32Array(LEAF_WORDS * MAX_LAYERS)
  #highestState = 1

  constructor(budget: Budget) {
    this.#budget = budget
    this.#tree = new TreeBuilder(budget)
    this.#numbers = new SectorNumbers(budget)
  }

  /** Makes a cell alive. A number must be a safe integer. */
  add(x: number | bigint, y: number | bigint, state = 1): void {
    const sector = this.#sectorOf(x, y)
    if (state > 1 || sector.states) {
      sector.states ??= new NumberList(Uint8Array)
      while (sector.states.length < sector.places.length) sector.states.push(1)
      sector.states.push(state)
      this.#highestState = Math.max(this.#highestState, state)
    }
    sector.places.push(placeOf(offsetInSector(x), offsetInSector(y)))
  }

  /** Ends the builder's use. @throws InvalidRequestError if a cell has come in two states. */
  finish(): Pattern {
    const sectors = this.#sectors
    if (sectors.length === 0) return Pattern.EMPTY
    // The lists are held beside the tree as it grows, and up to half of each is spare.
    for (const { places } of sectors) places.trim()
    const left = sectors.map(({ column }) => column).reduce(min)
    const top = sectors.map(({ row }) => row).reduce(min)
    const span = sectors.map(({ column, row }) => max(column - left, row - top)).reduce(max)
    const height = bitLength(span)
    for (const sector of sectors) sector.layers = this.#build(sector)
    const roots = Array.from({ length: layersFor(this.#highestState + 1) }, (_, layer) =>
      this.#joinSectors(sectors, layer, left, top, height),
    )
    const [x, y] = [left << SECTOR_SHIFT, top << SECTOR_SHIFT]
    return new Pattern(this.#tree.finish(), roots, SECTOR_LEVEL + height, x, y).prepayMeasuring(this.#budget)
  }

  #sectorOf(x: number | bigint, y: number | bigint): Sector {
    const number = this.#numbers.of(x, y)
    this.#sectors[number] ??= {
      column: BigInt(x) >> SECTOR_SHIFT,
      row: BigInt(y) >> SECTOR_SHIFT,
      places: new NumberList(Uint32Array),
      layers: [],
    }
    return this.#sectors[number]
  }

  #build(sector: Sector): Layers {
    const { items, length } = sector.places
    this.#spend(length * (sector.states ? WORK_PER_CELL_WITH_STATE : WORK_PER_CELL))
    if (sector.states) return this.#joinStates(sector, sector.states.items, 0, length, SECTOR_LEVEL)
    return [this.#joinPlaces(items.subarray(0, length).sort(), 0, length, SECTOR_LEVEL)]
  }

  /** A layer's node that is 2^height sectors on a side, with the sector (left, top) in its corner. */
  #joinSectors(sectors: readonly Sector[], layer: number, left: bigint, top: bigint, height: number): Node {
    if (sectors.length === 0) return EMPTY
    if (height === 0) return sectors[0].layers[layer] ?? EMPTY
    this.#spend((sectors.length + 4) * WORK_PER_NODE)
    const [middleX, middleY] = [left + powerOfTwo(height - 1), top + powerOfTwo(height - 1)]
    const quarters: Sector[][] = [[], [], [], []]
    for (const sector of sectors) {
      quarters[(sector.row < middleY ? 0 : 2) + (sector.column < middleX ? 0 : 1)].push(sector)
    }
    return this.#tree.branch(
      this.#joinSectors(quarters[0], layer, left, top, height - 1),
      this.#joinSectors(quarters[1], layer, middleX, top, height - 1),
      this.#joinSectors(quarters[2], layer, left, middleY, height - 1),
      this.#joinSectors(quarters[3], layer, middleX, middleY, height - 1),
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

  /** As `#joinPlaces`, for all layers. No built-in sort moves two arrays, so the cells are split as it descends. */
  #joinStates(sector: Sector, states: Uint8Array, start: number, end: number, level: number): Layers {
    if (start === end) return []
    const length = layersFor(this.#highestState + 1)
    this.#spend(3 * length * WORK_PER_NODE)
    const layers: Node[] = []
    if (level === LEAF_LEVEL) {
      this.#fillLeaves(sector, states, start, end)
      for (let layer = 0; layer < length; layer++) layers.push(this.#tree.leaf(this.#leaf, layer * LEAF_WORDS))
      return layers
    }
    const places = sector.places.items
    const southWest = splitByBit(places, states, start, end, 2 * level - 1)
    const northEast = splitByBit(places, states, start, southWest, 2 * level - 2)
    const southEast = splitByBit(places, states, southWest, end, 2 * level - 2)
    const nw = this.#joinStates(sector, states, start, northEast, level - 1)
    const ne = this.#joinStates(sector, states, northEast, southWest, level - 1)
    const sw = this.#joinStates(sector, states, southWest, southEast, level - 1)
    const se = this.#joinStates(sector, states, southEast, end, level - 1)
    for (let i = 0; i < length; i++) {
      layers.push(this.#tree.branch(nw[i] ?? EMPTY, ne[i] ?? EMPTY, sw[i] ?? EMPTY, se[i] ?? EMPTY))
    }
    return layers
  }

  #fillLeaves({ places, column, row }: Sector, states: Uint8Array, start: number, end: number): void {
    const leaves = this.#leaf.fill(0)
    for (let i = start; i < end; i++) {
      const place = places.items[i]
      const [word, bit] = [(place & 0xff) >> 5, place & 31]
      const bits = layerBitsOf(states[i])
      if (((leaves[word] >>> bit) & 1) === 0) {
        for (let rest = bits, at = word; rest !== 0; rest >>= 1, at += LEAF_WORDS) leaves[at] |= (rest & 1) << bit
        continue
      }
      let earlier = 1
      for (let layer = 1; layer < MAX_LAYERS; layer++) {
        earlier += ((leaves[word + layer * LEAF_WORDS] >>> bit) & 1) << (layer - 1)
      }
      if (earlier === states[i]) continue
      const [x, y] = [(column << SECTOR_SHIFT) + coordinateOf(place, 0), (row << SECTOR_SHIFT) + coordinateOf(place, 1)]
      const both = `${Math.min(earlier, states[i])} and ${Math.max(earlier, states[i])}`
      throw new InvalidRequestError(`The cell (${x}, ${y}) is given in the states ${both}. Give it once.`, 'points')
    }
  }

  #spend(units: number): void {
    this.#budget.spend(units, 'building the pattern')
  }
}

/** Moves the cells whose places lack a bit to the front, and returns where the others begin. */
function splitByBit(places: Uint32Array, states: Uint8Array, start: number, end: number, bit: number): number {
  let split = start
  for (let i = start; i < end; i++) {
    const place = places[i]
    const state = states[i]
    places[i] = places[split]
    states[i] = states[split]
    places[split] = place
    states[split] = state
    split += (~place >>> bit) & 1
  }
  return split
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

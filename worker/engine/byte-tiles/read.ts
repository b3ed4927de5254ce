/** Reads the tiles' cells, as a pattern or as bytes. */

import { type Box, type Budget, type Layers, Pattern } from '../../life/index.ts'
import { bitLength, max, min } from '../../life/integers.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, TreeBuilder } from '../../life/tree/nodes.ts'
import type { Origin } from '../../life/tree/scan.ts'
import type { Machine } from '../machine.ts'
import type { ByteTileKernels } from './kernels.ts'

/** No tile lies further from the kernel's (0, 0). */
const FARTHEST = 2n ** 30n

const WORK_PER_READING = 1500
const WORK_PER_TILE = 100
const WORK_PER_SQUARE = 60
const WORK_PER_LAYER = 30
const WORK_PER_WORD = 12
const WORK_PER_PAINTED_ROW = 50
const BYTES_PER_WORK = 16

/** A tile that has a live cell: its corner in the kernel's coordinates, and the address of its cells. */
interface Tile {
  readonly x: number
  readonly y: number
  readonly cells: number
}

export class TileReader {
  readonly #machine: Machine<ByteTileKernels>
  readonly #origin: Origin
  readonly #side: number

  /** `origin` is where the kernel's (0, 0) lies, and `side` is a tile's. */
  constructor(machine: Machine<ByteTileKernels>, origin: Origin, side: number) {
    this.#machine = machine
    this.#origin = origin
    this.#side = side
  }

  /** The tiles that touch a window, or all of them. */
  tiles(budget: Budget, window?: Box): Tile[] {
    const clamp = (place: bigint): number => Number(max(-FARTHEST, min(FARTHEST, place)))
    const [x, y] = window ? [window.x - this.#origin.x, window.y - this.#origin.y] : [-FARTHEST, -FARTHEST]
    const [right, bottom] = window ? [x + window.width, y + window.height] : [FARTHEST, FARTHEST]
    const box = [clamp(x), clamp(y), clamp(right), clamp(bottom)] as const
    const tiles: Tile[] = []
    this.#machine.call(budget, (kernels) => {
      for (let tile = kernels.byteTilesNext(0, ...box); tile !== 0; tile = kernels.byteTilesNext(tile, ...box)) {
        tiles.push({ x: kernels.byteTileX(tile), y: kernels.byteTileY(tile), cells: kernels.byteTileCells(tile) })
      }
    })
    budget.record(WORK_PER_READING + tiles.length * WORK_PER_TILE)
    return tiles
  }

  /** All the cells of some tiles. With one layer, all are in state 1. */
  patternOf(tiles: readonly Tile[], layerCount: number, budget: Budget): Pattern {
    if (tiles.length === 0) return Pattern.EMPTY
    const left = tiles.reduce((least, { x }) => Math.min(least, x), tiles[0].x)
    const top = tiles.reduce((least, { y }) => Math.min(least, y), tiles[0].y)
    const span = tiles.reduce((most, { x, y }) => Math.max(most, x - left, y - top), 0)
    const level = bitLength(BigInt(span + this.#side - 1))
    const tree = new TreeBuilder(budget.overdraft())
    const empty: Layers = new Array(layerCount).fill(EMPTY)

    const join = (nw: Layers, ne: Layers, sw: Layers, se: Layers): Layers => {
      budget.record(WORK_PER_SQUARE + layerCount * WORK_PER_LAYER)
      return empty.map((_, i) => tree.branch(nw[i], ne[i], sw[i], se[i]))
    }

    const roots = this.#machine.call(budget, (kernels) => {
      const { words } = this.#machine
      const leaves = kernels.BYTE_TILES_LAYERS.value >> 2

      const withinTile = (corner: number, side: number): Layers => {
        if (side === 1 << LEAF_LEVEL) {
          if (!kernels.byteTilesSplitLeaf(corner, layerCount)) return empty
          budget.record(WORK_PER_SQUARE + layerCount * WORK_PER_LAYER)
          return empty.map((_, i) => tree.leaf(words, leaves + i * LEAF_WORDS))
        }
        const half = side >> 1
        const [north, south] = [corner, corner + half * this.#side]
        const quarter = (start: number): Layers => withinTile(start, half)
        return join(quarter(north), quarter(north + half), quarter(south), quarter(south + half))
      }

      const square = (inside: readonly Tile[], x: number, y: number, side: number): Layers => {
        if (inside.length === 0) return empty
        if (side === this.#side) return withinTile(inside[0].cells, side)
        const half = side / 2
        const quarters: Tile[][] = [[], [], [], []]
        for (const tile of inside) quarters[(tile.y < y + half ? 0 : 2) + (tile.x < x + half ? 0 : 1)].push(tile)
        budget.record(WORK_PER_SQUARE + inside.length * WORK_PER_LAYER)
        const quarter = (i: number): Layers => square(quarters[i], x + (i & 1) * half, y + (i >> 1) * half, half)
        return join(quarter(0), quarter(1), quarter(2), quarter(3))
      }

      return square(tiles, left, top, 2 ** level)
    })
    const words = tree.finish()
    budget.record(words.length * WORK_PER_WORD)
    const [x, y] = [this.#origin.x + BigInt(left), this.#origin.y + BigInt(top)]
    return new Pattern(words, roots, level, x, y).prepayMeasuring(budget)
  }

  /** Fills `target` with the states in a window, row after row. */
  paint(target: Uint8Array, window: Box, budget: Budget): void {
    target.fill(0)
    budget.record(Math.ceil(target.length / BYTES_PER_WORK))
    const [width, height, side] = [Number(window.width), Number(window.height), this.#side]
    const [windowX, windowY] = [Number(window.x - this.#origin.x), Number(window.y - this.#origin.y)]
    const tiles = this.tiles(budget, window)
    const { bytes } = this.#machine
    for (const tile of tiles) {
      const [x, y] = [tile.x - windowX, tile.y - windowY]
      const [left, right] = [Math.max(x, 0), Math.min(x + side, width)]
      const [top, bottom] = [Math.max(y, 0), Math.min(y + side, height)]
      for (let row = top; row < bottom; row++) {
        const start = tile.cells + (row - y) * side - x
        target.set(bytes.subarray(start + left, start + right), row * width + left)
      }
      budget.record((bottom - top) * WORK_PER_PAINTED_ROW)
    }
  }
}

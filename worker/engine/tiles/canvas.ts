/** Reads the tiles' cells, as a pattern or as bytes, by having the kernel draw them piece by piece. */

import { type Budget, Pattern } from '../../life/index.ts'
import { bitLength, max, min } from '../../life/integers.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, type Node, TreeBuilder } from '../../life/tree/nodes.ts'
import { boxAt } from '../kernels.ts'
import type { Machine } from '../machine.ts'
import type { Viewport } from '../view.ts'
import type { TileKernels } from './kernels.ts'

interface Point {
  readonly x: bigint
  readonly y: bigint
}

/** The kernel's cells lie within 2^31 of its origin. So they meet at most two pixels of 2^32 cells, or of any more. */
const FARTHEST_CELL = 2n ** 31n
const MAX_EXPONENT = 32

/** A pattern is drawn in squares of this level. Larger ones read fewer tiles twice, but more empty leaves. */
const PIECE_LEVEL = 6
const PIECE_SIDE = 1 << PIECE_LEVEL
const PIECE_ROW_BYTES = PIECE_SIDE / 8

/** Bytes are drawn in strips no wider than this, so that a strip is taller than a tile. */
const MAX_STRIP_WIDTH = 4096

const WORK_PER_CANVAS = 1500
const WORK_PER_CALL = 40
const WORK_PER_PIECE = 700
/** For each word of the tree that comes out, since equal and empty nodes cost much less. */
const WORK_PER_WORD = 12
const WORK_PER_COPY = 50
const BYTES_PER_WORK = 16

/** Along one axis, the pixels of a window that tiles can lie in. */
interface Span {
  /** The first, in the coordinates of the zoomed pattern. */
  readonly first: bigint
  /** The same, counted from the window's first. Exact for any window that can be painted. */
  readonly offset: number
  readonly count: number
  /** The first pixel's first cell, in the kernel's coordinates. */
  readonly cell: number
}

type Range = readonly [start: bigint, length: bigint]

function spanOf([start, length]: Range, [tilesStart, tilesLength]: Range, origin: bigint, exponent: number): Span {
  const shift = BigInt(exponent)
  const first = max(start, tilesStart) >> shift
  const last = (min(start + length, tilesStart + tilesLength) - 1n) >> shift
  // A pixel larger than the kernel's plane is drawn as one of 2^32 cells that has the same edge within that plane.
  const [nearEdge, farEdge] = [(first << shift) - origin, ((first + 1n) << shift) - origin]
  const isCutDown = exponent > MAX_EXPONENT && nearEdge < -FARTHEST_CELL
  return {
    first,
    offset: Number(first - (start >> shift)),
    count: Number(max(0n, last - first + 1n)),
    cell: Number(isCutDown ? min(farEdge, FARTHEST_CELL) - 2n * FARTHEST_CELL : nearEdge),
  }
}

const NO_SPAN: Span = { first: 0n, offset: 0, count: 0, cell: 0 }

/** The tiles of a run as a viewport shows them now. Without a viewport, all their cells. */
export class Canvas {
  readonly #machine: Machine<TileKernels>
  readonly #budget: Budget
  readonly #exponent: number
  readonly #columns: Span = NO_SPAN
  readonly #rows: Span = NO_SPAN
  readonly #windowWidth: number = 0

  /** `origin` is where the kernel's (0, 0) lies. */
  constructor(machine: Machine<TileKernels>, origin: Point, budget: Budget, viewport?: Viewport) {
    this.#machine = machine
    this.#budget = budget
    const exponent = viewport ? bitLength(viewport.scale) - 1 : 0
    this.#exponent = Math.min(exponent, MAX_EXPONENT)
    budget.record(WORK_PER_CANVAS)
    const tiles = machine.call(budget, (kernels) =>
      kernels.tilesFindExtent() ? boxAt(machine.words, kernels.TILES_EXTENT, origin) : null,
    )
    if (!tiles) return
    const window = viewport?.window ?? tiles
    this.#columns = spanOf([window.x, window.width], [tiles.x, tiles.width], origin.x, exponent)
    this.#rows = spanOf([window.y, window.height], [tiles.y, tiles.height], origin.y, exponent)
    this.#windowWidth = Number(window.width >> BigInt(exponent))
  }

  /** Descends a quadtree, narrowing the list of tiles on the way, and draws each piece that has any. */
  toPattern(): Pattern {
    const [width, height] = [this.#columns.count, this.#rows.count]
    if (width === 0 || height === 0) return Pattern.EMPTY
    const tree = new TreeBuilder(this.#budget.overdraft())
    const leaf = new Uint32Array(LEAF_WORDS)
    const rootLevel = Math.max(LEAF_LEVEL, bitLength(BigInt(Math.max(width, height) - 1)))

    const root = this.#machine.call(this.#budget, (kernels) => {
      const canvas = new Uint16Array(kernels.memory.buffer, kernels.CANVAS_BITS.value)
      const leavesAcross = PIECE_SIDE / LEAF_SIDE

      /** The node whose corner is at (x, y) on the canvas. */
      const read = (x: number, y: number, level: number): Node => {
        if (level > LEAF_LEVEL) {
          const [half, below] = [1 << (level - 1), level - 1]
          const [nw, ne] = [read(x, y, below), read(x + half, y, below)]
          return tree.branch(nw, ne, read(x, y + half, below), read(x + half, y + half, below))
        }
        for (let i = 0, at = y * leavesAcross + (x >> LEAF_LEVEL); i < LEAF_WORDS; i++, at += 2 * leavesAcross) {
          leaf[i] = canvas[at] | (canvas[at + leavesAcross] << LEAF_SIDE)
        }
        return tree.leaf(leaf, 0)
      }

      /** The node whose corner is the pixel (x, y), from the first `listed` tiles of the list. */
      const build = (x: number, y: number, level: number, side: number, listed: number): Node => {
        if (x >= width || y >= height) return EMPTY
        this.#setRectangle(kernels, x, y, Math.min(side, width - x), Math.min(side, height - y))
        const count =
          level === rootLevel ? kernels.tilesUnlistEmpty(kernels.tilesList()) : kernels.tilesNarrowList(listed)
        if (count === 0) return EMPTY
        if (level <= PIECE_LEVEL) {
          this.#budget.record(WORK_PER_PIECE)
          kernels.tilesDraw(count, PIECE_ROW_BYTES, PIECE_SIDE)
          return read(0, 0, level)
        }
        const half = side / 2
        const quarter = (left: number, top: number): Node => build(left, top, level - 1, half, count)
        return tree.branch(quarter(x, y), quarter(x + half, y), quarter(x, y + half), quarter(x + half, y + half))
      }

      return build(0, 0, rootLevel, 2 ** rootLevel, 0)
    })
    if (root === EMPTY) return Pattern.EMPTY
    const words = tree.finish()
    this.#budget.record(words.length * WORK_PER_WORD)
    return new Pattern(words, root, rootLevel, this.#columns.first, this.#rows.first)
  }

  /** Fills `target` with the whole window, row after row: 1 for a pixel that holds a live cell, else 0. */
  paint(target: Uint8Array): void {
    const [columns, rows] = [this.#columns, this.#rows]
    target.fill(0)
    this.#budget.record(Math.ceil(target.length / BYTES_PER_WORK))
    this.#machine.call(this.#budget, (kernels) => {
      const { bytes } = this.#machine
      const from = kernels.CANVAS_BYTES.value
      for (let x = 0; x < columns.count; x += MAX_STRIP_WIDTH) {
        const width = Math.min(MAX_STRIP_WIDTH, columns.count - x)
        const rowBytes = Math.ceil(width / 8)
        const stripHeight = Math.floor(kernels.CANVAS_PIXELS.value / (rowBytes * 8))
        for (let y = 0; y < rows.count; y += stripHeight) {
          const height = Math.min(stripHeight, rows.count - y)
          this.#setRectangle(kernels, x, y, width, height)
          const count = kernels.tilesList()
          if (count === 0) continue
          kernels.tilesDraw(count, rowBytes, height)
          kernels.tilesSpreadCanvas(width, rowBytes, height)
          const to = (rows.offset + y) * this.#windowWidth + columns.offset + x
          // A strip as wide as the window is one copy, and any other is one for each row.
          const [copies, length] = width === this.#windowWidth ? [1, width * height] : [height, width]
          for (let i = 0; i < copies; i++) {
            target.set(bytes.subarray(from + i * length, from + (i + 1) * length), to + i * this.#windowWidth)
          }
          this.#budget.record(copies * WORK_PER_COPY)
        }
      }
    })
  }

  /** In pixels, counted from the first that tiles can lie in. */
  #setRectangle(kernels: TileKernels, x: number, y: number, width: number, height: number): void {
    const side = 2 ** this.#exponent
    this.#budget.record(WORK_PER_CALL)
    kernels.tilesSetRectangle(this.#columns.cell + x * side, this.#rows.cell + y * side, width, height, this.#exponent)
  }
}

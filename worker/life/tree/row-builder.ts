import type { Budget } from '../budget.ts'
import { TooLargeError } from '../errors.ts'
import { NumberList } from '../number-list.ts'
import { Pattern } from '../pattern.ts'
import { pooledArray } from '../pooled-array.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, type Node, TreeBuilder } from './nodes.ts'

/** The most 16-cell pieces of rows that one band may hold while it waits to become leaves. */
export const MAX_BAND_PIECES = 2 ** 17

/** The most 16-cell pieces in all. It bounds the time that a few huge runs can ask for. */
export const MAX_PIECES = 2 ** 24

/** The most nodes that may wait for their parents, at 12 bytes each. The widest band needs three quarters. */
export const MAX_WAITING_NODES = 2 ** 18

/** For all layers of a pattern with states together. Golly's samples have tapes that are a million cells long. */
export const MAX_STATE_BAND_PIECES = 3 * MAX_BAND_PIECES
export const MAX_STATE_WAITING_NODES = 1.5 * MAX_WAITING_NODES

/** One run can make very many pieces, so they are paid for in batches as they come. */
const PIECES_PER_BATCH = 1024

const WORK_PER_PIECE = 12
/** For the new memory and the copy, when the band outgrows its arrays. */
const WORK_PER_MOVED_PIECE = 20
/** For the new memory that the next band then needs. */
const WORK_PER_DROPPED_PIECE = 30
const WORK_PER_LEAF = 60
const WORK_PER_BRANCH = 40
const WORK_PER_STRIP = 120

/** Non-empty items from left to right, each with its column in units of its own width. */
class Strip {
  readonly columns = new NumberList(Float64Array)
  readonly items = new NumberList(Uint32Array)

  get length(): number {
    return this.items.length
  }

  get isFull(): boolean {
    return this.length === this.items.items.length
  }

  /** Infinity past the end, so that merging needs no special case. */
  columnAt(index: number): number {
    return index < this.items.length ? this.columns.items[index] : Number.POSITIVE_INFINITY
  }

  push(column: number, item: number): void {
    this.columns.push(column)
    this.items.push(item)
  }

  /** Keeps its memory for the next items. */
  clear(): void {
    this.columns.length = 0
    this.items.length = 0
  }

  /** Else each level would hold as much as its widest strip ever took. */
  clearAndShrink(): void {
    this.columns.clearAndShrink()
    this.items.clearAndShrink()
  }
}

/** The nodes of one level that wait for the rest of their parents: two strips, one above the other. */
interface StripPair {
  /** The parents' row, in units of their side. */
  row: number
  readonly upper: Strip
  readonly lower: Strip
}

/** What the layers of one pattern share while they are built: their tree, and the limits on their working memory. */
export class RowStore {
  readonly tree: TreeBuilder
  bandPieces = 0
  waitingNodes = 0
  maxBandPieces = MAX_BAND_PIECES
  maxWaitingNodes = MAX_WAITING_NODES

  constructor(budget: Budget) {
    this.tree = new TreeBuilder(budget)
  }

  get hasStates(): boolean {
    return this.maxBandPieces > MAX_BAND_PIECES
  }

  makeRoomForStates(): void {
    this.maxBandPieces = MAX_STATE_BAND_PIECES
    this.maxWaitingNodes = MAX_STATE_WAITING_NODES
  }
}

/**
 * Builds a pattern from cells that come in reading order: rows from the top, each from the left.
 * Coordinates are safe integers of 0 or more; `finish` says where (0, 0) lies.
 *
 * Every 16 rows (a band) become a strip of leaves, every two strips a strip of their parents, and so
 * on up. So the memory beside the tree follows the pattern's width, not its area.
 */
export class RowBuilder {
  readonly #budget: Budget
  readonly #tree: TreeBuilder
  readonly #store: RowStore
  /** One for each level, from the leaves up. */
  readonly #pairs: StripPair[] = []
  readonly #leaf = pooledArray(Uint32Array, LEAF_WORDS)

  /** The band's pieces, row after row, and where each row's begin. */
  readonly #band = new Strip()
  readonly #rowStarts: number[] = new Array(LEAF_SIDE + 1).fill(0)
  #bandRow = 0
  #piecesFlushed = 0

  /** The piece that is being filled. */
  #y = 0
  #column = 0
  #bits = 0

  constructor(budget: Budget, store: RowStore = new RowStore(budget)) {
    this.#budget = budget
    this.#store = store
    this.#tree = store.tree
  }

  /** Makes `length` cells alive, from (x, y) rightwards. */
  addRun(x: number, y: number, length: number): void {
    let column = Math.floor(x / LEAF_SIDE)
    let offset = x - column * LEAF_SIDE
    let rest = length
    while (offset + rest > LEAF_SIDE) {
      this.#addPiece(column++, y, (0xffff << offset) & 0xffff)
      rest -= LEAF_SIDE - offset
      offset = 0
    }
    this.#addPiece(column, y, ((1 << rest) - 1) << offset)
  }

  /** Makes the cell (x + i, y) alive for each bit i of 32 that is set. */
  addBits(x: number, y: number, bits: number): void {
    const column = Math.floor(x / LEAF_SIDE)
    const offset = x - column * LEAF_SIDE
    const rest = bits >>> (LEAF_SIDE - offset)
    this.#addPiece(column, y, (bits << offset) & 0xffff)
    this.#addPiece(column + 1, y, rest & 0xffff)
    this.#addPiece(column + 2, y, rest >>> LEAF_SIDE)
  }

  /** The pattern, with the builder's (0, 0) at (x, y). Ends the builder's use. */
  finish(x: bigint = 0n, y: bigint = 0n): Pattern {
    const [root, level] = this.finishRoot()
    return root === EMPTY
      ? Pattern.EMPTY
      : new Pattern(this.#tree.finish(), root, level, x, y).prepayMeasuring(this.#budget)
  }

  /** The least node that holds every cell, with (0, 0) in its corner. Ends the builder's use, but not its tree's. */
  finishRoot(): [root: Node, level: number] {
    this.#flushPiece()
    this.#flushBand()
    for (let height = 0; height < this.#pairs.length; height++) {
      const { row, upper, lower } = this.#pairs[height]
      const isTop = height === this.#pairs.length - 1 && row === 0 && lower.length === 0
      if (isTop && upper.length === 1 && upper.columnAt(0) === 0) return [upper.items.items[0], LEAF_LEVEL + height]
      this.#joinPair(height)
    }
    return [EMPTY, LEAF_LEVEL]
  }

  #addPiece(column: number, y: number, bits: number): void {
    if (bits === 0) return
    if (column !== this.#column || y !== this.#y) {
      if (y < this.#y || (y === this.#y && column < this.#column)) throw new Error('Cells are out of reading order')
      this.#flushPiece()
      if (y !== this.#y) this.#startRow(y)
      this.#column = column
    }
    this.#bits |= bits
  }

  #flushPiece(): void {
    if (this.#bits === 0) return
    const store = this.#store
    if (++store.bandPieces > store.maxBandPieces) throw tooManyCells('within 16 rows', store.maxBandPieces)
    if (this.#band.isFull) this.#spend(this.#band.length * WORK_PER_MOVED_PIECE)
    this.#band.push(this.#column, this.#bits)
    this.#bits = 0
    if (this.#band.length % PIECES_PER_BATCH === 0) this.#spend(PIECES_PER_BATCH * WORK_PER_PIECE)
  }

  #startRow(y: number): void {
    const bandRow = Math.floor(y / LEAF_SIDE)
    const sameBand = bandRow === this.#bandRow
    if (!sameBand) this.#flushBand()
    const firstUnstarted = sameBand ? (this.#y % LEAF_SIDE) + 1 : 0
    this.#startRows(firstUnstarted, y % LEAF_SIDE)
    this.#bandRow = bandRow
    this.#y = y
  }

  /** Begins the band's rows from `first` to `last` at its present end. */
  #startRows(first: number, last: number): void {
    for (let row = first; row <= last; row++) this.#rowStarts[row] = this.#band.length
  }

  /** Merges the band's 16 rows of pieces into a strip of leaves. */
  #flushBand(): void {
    const band = this.#band
    if (band.length === 0) return
    this.#piecesFlushed += band.length
    if (this.#piecesFlushed > MAX_PIECES) throw tooManyCells('in all', MAX_PIECES)
    this.#startRows((this.#y % LEAF_SIDE) + 1, LEAF_SIDE)
    const ends = this.#rowStarts.slice(1)
    const cursors = this.#rowStarts
    const [columns, pieces, leaf] = [band.columns.items, band.items.items, this.#leaf]
    const strip = this.#stripAt(0, this.#bandRow)
    // The first round finds no piece at column -1, and so only finds the first real column.
    for (let column = -1; column !== Number.POSITIVE_INFINITY; ) {
      let nextColumn = Number.POSITIVE_INFINITY
      for (let i = 0; i < LEAF_WORDS; i++) leaf[i] = 0
      for (let row = 0; row < LEAF_SIDE; row++) {
        if (cursors[row] === ends[row]) continue
        if (columns[cursors[row]] === column) leaf[row >> 1] |= pieces[cursors[row]++] << ((row & 1) << 4)
        if (cursors[row] < ends[row] && columns[cursors[row]] < nextColumn) nextColumn = columns[cursors[row]]
      }
      if (column >= 0) this.#enqueue(strip, column, this.#tree.leaf(leaf, 0), WORK_PER_LEAF)
      column = nextColumn
    }
    this.#spend(WORK_PER_STRIP + (band.length % PIECES_PER_BATCH) * WORK_PER_PIECE)
    this.#store.bandPieces -= band.length
    // Else each layer would hold as much as its widest band ever took.
    if (this.#store.hasStates) {
      this.#spend(band.length * WORK_PER_DROPPED_PIECE)
      band.clearAndShrink()
    } else {
      band.clear()
    }
  }

  /** The strip that takes the nodes of a given row, `height` levels above the leaves. */
  #stripAt(height: number, row: number): Strip {
    const parentRow = Math.floor(row / 2)
    this.#pairs[height] ??= { row: parentRow, upper: new Strip(), lower: new Strip() }
    const pair = this.#pairs[height]
    if (pair.row !== parentRow) this.#joinPair(height)
    pair.row = parentRow
    return row % 2 === 0 ? pair.upper : pair.lower
  }

  /** Joins a level's two strips into a strip of their parents. */
  #joinPair(height: number): void {
    const { row, upper, lower } = this.#pairs[height]
    const parents = this.#stripAt(height + 1, row)
    let [i, j] = [0, 0]
    while (i < upper.length || j < lower.length) {
      const column = Math.floor(Math.min(upper.columnAt(i), lower.columnAt(j)) / 2)
      const nw: Node = upper.columnAt(i) === 2 * column ? upper.items.items[i++] : EMPTY
      const ne: Node = upper.columnAt(i) === 2 * column + 1 ? upper.items.items[i++] : EMPTY
      const sw: Node = lower.columnAt(j) === 2 * column ? lower.items.items[j++] : EMPTY
      const se: Node = lower.columnAt(j) === 2 * column + 1 ? lower.items.items[j++] : EMPTY
      this.#enqueue(parents, column, this.#tree.branch(nw, ne, sw, se), WORK_PER_BRANCH)
    }
    this.#spend(WORK_PER_STRIP)
    this.#store.waitingNodes -= upper.length + lower.length
    upper.clearAndShrink()
    lower.clearAndShrink()
  }

  #enqueue(strip: Strip, column: number, node: Node, work: number): void {
    const store = this.#store
    this.#spend(work)
    if (++store.waitingNodes > store.maxWaitingNodes) throw tooWide(store.maxWaitingNodes)
    strip.push(column, node)
  }

  #spend(units: number): void {
    this.#budget.spend(units, 'building the pattern')
  }
}

function tooWide(limit: number): TooLargeError {
  return new TooLargeError(
    `The rows hold more than ${limit} separate stretches of live cells side by side. ` +
      'Use a smaller pattern, or the macrocell format, which stores repeated parts once.',
    limit,
  )
}

function tooManyCells(where: string, pieces: number): TooLargeError {
  const cells = pieces * LEAF_SIDE
  return new TooLargeError(
    `The rows' live cells spread over more than ${cells} cells ${where}, counted in stretches of 16. ` +
      'Use a smaller pattern, or the macrocell format, which stores repeated parts once.',
    cells,
  )
}

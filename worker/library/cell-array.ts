/** Checking and reading cells that come as a Uint8Array: a byte for each cell, row after row from the top. */

import type { Viewport } from '../engine/view.ts'
import {
  type Box,
  type Budget,
  InvalidRequestError,
  MAX_INPUT_INTEGER,
  type Pattern,
  quote,
  RowBuilder,
  type Rule,
  StateRowBuilder,
  show,
} from '../life/index.ts'
import { abs, powerOfTwo } from '../life/integers.ts'
import { isScale } from '../life/tree/zoom.ts'
import { checkGenerations, checkInteger, checkMembers, type Integer } from './arguments.ts'

/** Where an array of cells lies. */
export interface CellRegion {
  /** With `y`, its top-left cell. Default: 0. */
  readonly x?: number | bigint
  readonly y?: number | bigint
  /** The bytes in a row of the array. */
  readonly width: number | bigint
  /** The rows in the array. */
  readonly height: number | bigint
}

export interface CellView extends CellRegion {
  /**
   * A power of two; default 1. Each byte stands for a square of this side, and above 1 it is 1 if any cell in it is alive. So the
   * array covers `width * scale` by `height * scale` cells. `x` and `y` are rounded down to a multiple of the scale.
   */
  readonly scale?: number | bigint
}

/** A pattern that starts within 2^511 of the origin stays well within this. */
const MAX_VIEW_EXPONENT = 600

const WORK_PER_CELL = 2

export function checkCoordinate(value: Integer, name: string, field = name): bigint {
  const coordinate = checkInteger(value, name)
  if (abs(coordinate) <= MAX_INPUT_INTEGER) return coordinate
  throw new InvalidRequestError(`${name} is ${coordinate}. It must be at most 2^511 in size.`, field)
}

/** By its tag, since an array from another realm, such as a frame, is no instance of this one's class. */
export const isByteArray = (value: unknown): value is Uint8Array =>
  value instanceof Uint8Array || Object.prototype.toString.call(value) === '[object Uint8Array]'

export function checkSide(value: Integer, name: string): number {
  const side = typeof value === 'number' && Number.isSafeInteger(value) ? value : Number(checkInteger(value, name))
  if (side >= 0 && Number.isSafeInteger(side)) return side
  throw new InvalidRequestError(`${name} is ${value}. It must be 0 or more, and below 2^53.`, name)
}

export function checkCellArray(cells: Uint8Array, width: number, height: number, name: string): void {
  if (!isByteArray(cells)) {
    const given = typeof cells === 'object' && cells ? `of type ${(cells as object).constructor?.name}` : show(cells)
    throw new InvalidRequestError(`${name} is ${given}. Pass a Uint8Array with a byte for each cell.`, name)
  }
  if (cells.length === width * height) return
  throw new InvalidRequestError(
    `${name} has ${cells.length} bytes, and ${width} x ${height} cells need ${width * height}. ` +
      'Pass an array, or a subarray, of that length.',
    name,
  )
}

const statesOf = ({ name, states }: Rule, twoStates: string): string =>
  states === 2 ? `A cell is ${twoStates}.` : `Under ${quote(name)} a cell is a whole number from 0 to ${states - 1}.`

/** One cell's state. A boolean is 0 or 1. */
export function checkState(state: unknown, rule: Rule): number {
  const value = ['number', 'bigint', 'boolean'].includes(typeof state) ? Number(state) : -1
  if (Number.isInteger(value) && value >= 0 && value < rule.states) return value
  throw new InvalidRequestError(`state is ${show(state)}. ${statesOf(rule, '0 or 1, or false or true')}`, 'state')
}

export function checkStates(cells: Uint8Array, rule: Rule): void {
  const { states } = rule
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] < states) continue
    throw new InvalidRequestError(`cells[${i}] is ${cells[i]}. ${statesOf(rule, '0 or 1')}`, 'cells')
  }
}

function checkScale(value: Integer): bigint {
  // Every power of two is exact as a number, however large.
  const scale = typeof value === 'number' && Number.isInteger(value) ? BigInt(value) : checkInteger(value, 'scale')
  if (isScale(scale) && scale <= powerOfTwo(MAX_VIEW_EXPONENT)) return scale
  throw new InvalidRequestError(
    `scale is ${value}. It must be a power of two, from 1 to 2^${MAX_VIEW_EXPONENT}.`,
    'scale',
  )
}

function checkCorner(value: Integer, name: string, scale: bigint): bigint {
  const corner = checkInteger(value, name)
  if (abs(corner) <= powerOfTwo(MAX_VIEW_EXPONENT)) return corner & -scale
  throw new InvalidRequestError(`${name} is ${corner}. It must be at most 2^${MAX_VIEW_EXPONENT} in size.`, name)
}

/** `checkGenerations`, which the usual count need not wait for. */
export const checkCount = (generations: Integer): bigint =>
  Number.isSafeInteger(generations) && generations >= 0 ? BigInt(generations) : checkGenerations(generations)

/** The view that fills `target`. */
export function checkView(target: Uint8Array, view: CellView): Viewport {
  checkMembers(view, ['x', 'y', 'width', 'height', 'scale'], 'view')
  const [width, height] = [checkSide(view.width, 'width'), checkSide(view.height, 'height')]
  checkCellArray(target, width, height, 'target')
  const scale = checkScale(view.scale ?? 1)
  const [x, y] = [checkCorner(view.x ?? 0, 'x', scale), checkCorner(view.y ?? 0, 'y', scale)]
  return { window: { x, y, width: BigInt(width) * scale, height: BigInt(height) * scale }, scale }
}

/** The box that `cells` covers. */
export function checkRegion(cells: Uint8Array, region: CellRegion, rule: Rule): Box {
  checkMembers(region, ['x', 'y', 'width', 'height'], 'region')
  const [width, height] = [checkSide(region.width, 'width'), checkSide(region.height, 'height')]
  checkCellArray(cells, width, height, 'cells')
  checkStates(cells, rule)
  const [x, y] = [checkCoordinate(region.x ?? 0, 'x'), checkCoordinate(region.y ?? 0, 'y')]
  checkCoordinate(x + BigInt(Math.max(0, width - 1)), 'x + width - 1', 'x')
  checkCoordinate(y + BigInt(Math.max(0, height - 1)), 'y + height - 1', 'y')
  return { x, y, width: BigInt(width), height: BigInt(height) }
}

function patternOfStates(cells: Uint8Array, width: number, budget: Budget): Pattern {
  const builder = new StateRowBuilder(budget)
  for (let row = 0, y = 0; row < cells.length; row += width, y++) {
    for (let x = 0, end = 0; x < width; x = end) {
      const state = cells[row + x]
      while (end < width && cells[row + end] === state) end++
      if (state !== 0) builder.addRun(x, y, end - x, state)
    }
  }
  return builder.finish()
}

/** The live cells of an array that `checkCellArray` and `checkStates` have passed, with the first at (0, 0). */
export function patternOfCells(cells: Uint8Array, width: number, rule: Rule, budget: Budget): Pattern {
  budget.spend(cells.length * WORK_PER_CELL, 'reading the board')
  if (rule.states > 2) return patternOfStates(cells, width, budget)
  const builder = new RowBuilder(budget)
  for (let row = 0, y = 0; row < cells.length; row += width, y++) {
    for (let x = 0; x < width; x += 32) {
      let bits = 0
      for (let i = row + Math.min(x + 32, width) - 1; i >= row + x; i--) bits = (bits << 1) | cells[i]
      builder.addBits(x, y, bits)
    }
  }
  return builder.finish()
}

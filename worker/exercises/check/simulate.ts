/** Running a program for all the generations of a case. */

import type { Size } from '../../formats/source.ts'
import type { Budget } from '../../life/index.ts'
import { areEqual, cropped, type FlatBoard, framed, haveOneSize } from './flat-board.ts'
import type { ByFate, Growth, Program } from './program.ts'
import { type Mismatch, step, workOfStep } from './step.ts'

/** For one pass that copies, crops or compares a board. A row may have no cells. */
const WORK_PER_PASS = 150
const WORK_PER_ROW = 15
const WORK_PER_CELL = 3
/** A pass that makes a call for each cell, as a program's `load`, `store` and `finish` may. */
const PASSES_PER_MAP = 6

/** Bounds the memory of a simulation, which holds a few boards of a byte for each cell. */
const MAX_SIMULATED_CELLS = 2 ** 20

export const workOfPass = ({ width, height }: Size): number =>
  WORK_PER_PASS + height * (WORK_PER_ROW + width * WORK_PER_CELL)

/** What a simulation gives if the budget does not cover it. The budget is left for others, and nothing is thrown. */
export const TOO_COSTLY = Symbol('too costly')

export type Outcome = FlatBoard | Mismatch | typeof TOO_COSTLY

export const isBoard = (outcome: Outcome): outcome is FlatBoard => outcome !== TOO_COSTLY && 'cells' in outcome

/** An upper bound for the passes that go with one step, or with returning and comparing the board. */
export const workAroundStep = (size: Size, { load, store, values, finish }: Program): number =>
  (load || store || values || finish ? 4 + 2 * PASSES_PER_MAP : 4) * workOfPass(size)

function affordsStep(width: number, height: number, program: Program, budget: Budget): boolean {
  // A mistaken size can make a square of the longer side.
  const cells = program.load ? Math.max(width, height) ** 2 : width * height
  const work = workOfStep(width, height, program) + workAroundStep({ width, height }, program)
  return cells <= MAX_SIMULATED_CELLS && work <= budget.remaining
}

function grown(board: FlatBoard, { sides }: Growth): FlatBoard {
  const [left, top] = [Number(sides.includes('left')), Number(sides.includes('top'))]
  const width = board.width + left + Number(sides.includes('right'))
  return framed(board, -left, -top, width, board.height + top + Number(sides.includes('bottom')))
}

function marked(next: FlatBoard, old: FlatBoard, values: ByFate): FlatBoard {
  const cells = new Float64Array(next.cells.length)
  for (let i = 0; i < cells.length; i++) cells[i] = values[(old.cells[i] ?? 0) + 2 * next.cells[i]]
  return { width: next.width, height: next.height, cells }
}

/** Brent's method: finds when a run repeats, so that a far generation costs no more than a near one. */
class CycleFinder {
  #saved: readonly [FlatBoard, FlatBoard] | undefined
  #since = 0
  #limit = 1

  /** The period, once it is known. A program may remember the generation before, so the state is two boards. */
  see(now: FlatBoard, before: FlatBoard): number | undefined {
    this.#since++
    if (this.#saved && areEqual(now, this.#saved[0]) && areEqual(before, this.#saved[1])) return this.#since
    if (this.#since < this.#limit) return undefined
    this.#saved = [now, before]
    this.#since = 0
    this.#limit *= 2
    return undefined
  }
}

/** Runs that are this short are not worth watching for a cycle. */
const SHORT_RUN = 8n

function advance(
  start: FlatBoard,
  count: bigint,
  program: Program,
  wanted: FlatBoard | undefined,
  budget: Budget,
): Outcome {
  const { growth, load, store, values } = program
  let cycles = count > SHORT_RUN ? new CycleFinder() : undefined
  let now = start
  let before: FlatBoard | undefined
  for (let left = count, done = 0; left > 0n; left--, done++) {
    if (!affordsStep(now.width + 2, now.height + 2, program, budget)) return TOO_COSTLY
    const roomy = growth.sides.length > 0 ? grown(now, growth) : now
    const old = load ? load(roomy) : roomy
    const isLast = left === 1n
    const isComparable = isLast && wanted && haveOneSize(old, wanted)
    const leaves = done < program.soundGenerations ? undefined : program.leaves
    const stepped = step(old, program, leaves, isComparable ? wanted.cells : undefined, budget)
    if (!isBoard(stepped)) return stepped
    const stored = store ? store(stepped, old, before) : stepped
    const next = isLast && values ? marked(stored, old, values) : stored
    const maps = Number(load !== undefined) + Number(store !== undefined) + Number(next !== stored)
    const passes = Number(roomy !== now) + 2 * Number(growth.crops === 'each generation') + Number(cycles !== undefined)
    budget.record((passes + maps * PASSES_PER_MAP) * workOfPass(old))
    before = now
    now = growth.crops === 'each generation' ? cropped(next) : next
    const period = isLast ? undefined : cycles?.see(now, before)
    if (period) {
      // At least one generation is left to run, since the last may be written in another way.
      left = ((left - 2n) % BigInt(period)) + 2n
      cycles = undefined
    }
  }
  return now
}

/** The board as the program returns it, from its last generation. */
export function finished(board: FlatBoard, { growth, finish }: Program, budget: Budget): FlatBoard {
  const passes = (growth.crops === 'never' ? 0 : 2) + (finish ? PASSES_PER_MAP : 0)
  budget.record(passes * workOfPass(board))
  const kept = growth.crops === 'never' ? board : cropped(board)
  return finish ? finish(kept) : kept
}

/**
 * What a program returns after `count` generations.
 * @param wanted If given, the simulation may end early with the first cell that differs from it.
 */
export function simulate(
  board: FlatBoard,
  count: bigint,
  program: Program,
  budget: Budget,
  wanted?: FlatBoard,
): Outcome {
  const { growth, store, values, finish, isCropLoose } = program
  const margin = typeof growth.margin === 'number' ? growth.margin : Number(count)
  const [width, height] = [board.width + 2 * margin, board.height + 2 * margin]
  // A board that only grows never repeats, so its least cost is known beforehand.
  const gain = growth.crops === 'at the end' && growth.sides.length > 0 ? Number(count) : 0
  if ((count > 0n || margin > 0) && !affordsStep(width + 2 * gain, height + 2 * gain, program, budget))
    return TOO_COSTLY
  if (gain * workOfStep(width + gain, height + gain, program) > budget.remaining) return TOO_COSTLY

  const start = margin > 0 ? framed(board, -margin, -margin, width, height) : board
  const isReturnedAsStepped = growth.crops === 'never' && !store && !values && !finish && !isCropLoose
  const end = advance(start, count, program, isReturnedAsStepped ? wanted : undefined, budget)
  return isBoard(end) ? finished(end, program, budget) : end
}

export const generationsRun = ({ runs }: Program, generations: bigint): bigint => runs?.(generations) ?? generations

import { type Run, startRun } from '../engine/index.ts'
import { Workspace } from '../engine/machine.ts'
import { paintPattern } from '../engine/view.ts'
import {
  type Box,
  Budget,
  backgroundOf,
  boxOf,
  contains,
  type Grid,
  InvalidRequestError,
  isFiniteGrid,
  isInfinitePlane,
  MAX_ENGINE_BYTES,
  MAX_PATTERN_BYTES,
  MemoryExceededError,
  MIB,
  type Pattern,
  type Rule,
  TooLargeError,
  type Universe,
} from '../life/index.ts'
import { PatternEditor } from '../life/tree/editor.ts'
import { checkBudget, checkUniverse } from './arguments.ts'
import {
  type CellRegion,
  type CellView,
  checkCoordinate,
  checkCount,
  checkRegion,
  checkState,
  checkView,
  patternOfCells,
} from './cell-array.ts'
import { describeGrid, roomOf } from './room.ts'

/** For what has no budget of its own. Nothing reads its count. */
const UNLIMITED = new Budget()

/** Each call first finds its way back to where the last one stopped. With less work than this it might get no further. */
const LEAST_SLICE = 100_000

interface State {
  /** The universe apart from its cells. Its generation is the one at which `cells` began. */
  readonly setting: Omit<Universe, 'pattern'>
  /** In an engine since the last step, or out of it since the last edit. */
  readonly cells: Run | PatternEditor
}

/**
 * A universe that stays loaded in an engine, to be stepped, edited and looked at many times.
 *
 * Each has its own WebAssembly memory, of up to 72 MiB, so any number can live at once, across an `await`, and beside
 * the library's other functions. What HashLife has learnt is kept from step to step, until a cell is set.
 *
 * @example
 * const simulation = new Simulation(readUniverse({ pattern: 'glider' }))
 * simulation.step(4)
 * simulation.getCells(new Uint8Array(64), { width: 8, height: 8 })
 */
export class Simulation {
  readonly #workspace = new Workspace()
  /** Undefined once disposed of. */
  #state: State | undefined

  constructor(universe: Universe) {
    this.#hold(universe)
  }

  get rule(): Rule {
    return this.#current.setting.rule
  }

  get grid(): Grid {
    return this.#current.setting.grid
  }

  get generation(): bigint {
    const { setting, cells } = this.#current
    return setting.generation + (cells instanceof PatternEditor ? 0n : cells.elapsed)
  }

  /** Under a B0 rule off a finite grid, the state of empty space now. The cells are then those that differ from it. */
  get background(): 0 | 1 | undefined {
    return backgroundOf({ ...this.#current.setting, generation: this.generation })
  }

  /** How many cells are in any state but 0. */
  get population(): bigint {
    return this.#use((cells) =>
      cells instanceof PatternEditor ? cells.pattern(UNLIMITED).population : cells.population(UNLIMITED),
    )
  }

  /** The smallest box around the live cells; null if there are none. */
  get bounds(): Box | null {
    return this.#use((cells) =>
      cells instanceof PatternEditor ? cells.pattern(UNLIMITED).bounds : cells.bounds(UNLIMITED),
    )
  }

  /**
   * Advances by 0 to 2^256 generations, and returns how many it was: fewer, perhaps none, if the budget ran out. The
   * work is not lost, so calling again for the rest gets there in the end.
   * @throws MemoryExceededError if the pattern outgrows the memory. It then stays at the last generation that fitted.
   */
  step(generations: number | bigint = 1, budget: Budget = new Budget()): bigint {
    const count = checkCount(generations)
    checkBudget(budget)
    return this.#use((cells) => {
      if (count === 0n || budget.remaining === 0) return 0n
      const run = cells instanceof PatternEditor ? this.#startRun(budget) : cells
      return run.advance(count, budget.remaining < LEAST_SLICE ? budget.overdraft().share(LEAST_SLICE) : budget)
    })
  }

  /** A cell's state. It is 0 outside the grid. */
  getCell(x: number | bigint, y: number | bigint): number {
    const window = { x: checkCoordinate(x, 'x'), y: checkCoordinate(y, 'y'), width: 1n, height: 1n }
    return this.#use((cells) => {
      if (cells instanceof PatternEditor) return cells.get(window.x, window.y)
      const cell = new Uint8Array(1)
      cells.paint(cell, { window, scale: 1n }, UNLIMITED)
      return cell[0]
    })
  }

  /**
   * Edits are gathered until the next step, so many in a row are cheap.
   * @throws InvalidRequestError outside the grid, or for a state that the rule lacks.
   */
  setCell(x: number | bigint, y: number | bigint, state: number | boolean): void {
    const box = { x: checkCoordinate(x, 'x'), y: checkCoordinate(y, 'y'), width: 1n, height: 1n }
    const row = [checkState(state, this.rule)]
    this.#checkInsideGrid(box)
    this.#use(() => this.#editor().setRow(box.x, box.y, row, UNLIMITED))
  }

  /** Fills `target` with a view, row after row, and returns it. Beyond a finite grid's edges it gets 0. */
  getCells<Target extends Uint8Array>(target: Target, view: CellView): Target {
    const viewport = checkView(target, view)
    this.#use((cells) => {
      if (target.length === 0) return
      if (cells instanceof PatternEditor) paintPattern(cells.pattern(UNLIMITED), target, viewport, UNLIMITED)
      else cells.paint(target, viewport, UNLIMITED)
    })
    return target
  }

  /** Replaces a rectangle, dead cells too, with `cells`. If it throws, no cell has changed. */
  setCells(cells: Uint8Array, region: CellRegion): void {
    const box = checkRegion(cells, region, this.rule)
    this.#checkInsideGrid(box)
    const [{ rule, grid }, width] = [this, Number(box.width)]
    this.#use(() => {
      if (isFiniteGrid(grid) && contains(box, boxOf(grid))) {
        this.#replaceCells(new PatternEditor(patternOfCells(cells, width, rule, UNLIMITED), rule.states))
        return
      }
      const editor = new PatternEditor(this.#pattern(), rule.states)
      for (let start = 0, y = box.y; start < cells.length; start += width, y++) {
        editor.setRow(box.x, y, cells.subarray(start, start + width), UNLIMITED)
      }
      this.#replaceCells(editor)
    })
  }

  /** The universe as it is now. It does not change when the simulation goes on. */
  toUniverse(): Universe {
    return this.#use(() => ({ ...this.#current.setting, generation: this.generation, pattern: this.#pattern() }))
  }

  /** Starts again from another universe, in the same memory. */
  load(universe: Universe): void {
    this.#use(() => this.#hold(universe))
  }

  /** Lets go of the memory now, without waiting for the simulation to be unreachable. It cannot be used afterwards. */
  dispose(): void {
    this.#state = undefined
    this.#workspace.discard()
  }

  get #current(): State {
    if (this.#state) return this.#state
    throw new InvalidRequestError('This simulation has been disposed of. Make a new one.')
  }

  #hold(universe: Universe): void {
    const { pattern, ...setting } = checkUniverse(universe)
    this.#state = { setting, cells: new PatternEditor(pattern, setting.rule.states) }
  }

  #replaceCells<Cells extends State['cells']>(cells: Cells): Cells {
    this.#state = { setting: { ...this.#current.setting, generation: this.generation }, cells }
    return cells
  }

  #pattern(): Pattern {
    const { cells } = this.#current
    return cells instanceof PatternEditor ? cells.pattern(UNLIMITED) : cells.snapshot(UNLIMITED)
  }

  #editor(): PatternEditor {
    const { cells } = this.#current
    if (cells instanceof PatternEditor) return cells
    return this.#replaceCells(new PatternEditor(this.#pattern(), this.rule.states))
  }

  /** Loading cannot stop half way, so it may overdraw. Otherwise a series of small budgets would never get past it. */
  #startRun(budget: Budget): Run {
    return this.#replaceCells(startRun(this.toUniverse(), budget.overdraft(), { workspace: this.#workspace }))
  }

  #checkInsideGrid(box: Box): void {
    const { grid } = this
    if (isInfinitePlane(grid)) return
    const room = roomOf(grid)
    if (contains(room, box)) return
    const { x, y, width, height } = box
    const cells =
      width * height === 1n ? `The cell (${x}, ${y}) is` : `The ${width} x ${height} cells from (${x}, ${y}) reach`
    throw new InvalidRequestError(
      `${cells} outside ${describeGrid(grid)}. Set cells inside it.`,
      x < room.x || x + width > room.x + room.width ? 'x' : 'y',
    )
  }

  /** Lends the cells to `use`. If the engine or a tree runs out of room, the error says at which generation. */
  #use<T>(use: (cells: State['cells']) => T): T {
    try {
      return use(this.#current.cells)
    } catch (error) {
      if (!(error instanceof MemoryExceededError || error instanceof TooLargeError)) throw error
      throw new MemoryExceededError(
        `At generation ${this.generation} the pattern has outgrown the memory: ${MAX_ENGINE_BYTES / MIB} MiB to run ` +
          `it, and ${MAX_PATTERN_BYTES / MIB} MiB to hold its cells. Use a smaller pattern.`,
        this.generation,
      )
    }
  }
}

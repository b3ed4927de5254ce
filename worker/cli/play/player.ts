/** A pattern that is being watched: what the keys do, and the text of each frame. It knows no terminal. */

import { Simulation } from '../../library/simulation.ts'
import { Budget, boxOf, isFiniteGrid, MAX_GENERATIONS, MemoryExceededError, type Universe } from '../../life/index.ts'
import { grouped } from '../long-run.ts'
import { oneLine } from '../terminal.ts'
import { Camera, type Dots } from './camera.ts'
import { type LinePainter, linePainterFor } from './lines.ts'

export const MAX_SPEED = 60

/** About 50 ms, so that keys are heard. A step that takes more goes on in the next frame. */
const FRAME_WORK = 5e7

const KEYS = 'q quit  space pause  n step  [ ] speed  arrows move  + - zoom  f follow  r reset'
const STATUS_LINES = 2

const DIRECTIONS: Readonly<Record<string, readonly [right: number, down: number]>> = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
}

export interface Pace {
  /** Generations in a frame. */
  step: bigint
  /** Frames in a second. */
  speed: number
  isPaused: boolean
}

export class Player {
  readonly pace: Pace
  readonly #first: Universe
  readonly #simulation: Simulation
  readonly #paintLine: LinePainter
  readonly #camera = new Camera()
  #dots: Dots = { width: 1, height: 2 }
  /** Whether the camera keeps all cells in view. Moving it by hand ends that. */
  #follows = true
  #needsFitting = true
  /** The generations that the latest step has still to run. */
  #owed = 0n
  #notice = ''

  /** @param colourDepth The bits of colour that the terminal has: 1, 4, 8 or 24. */
  constructor(first: Universe, pace: Pace, colourDepth = 1) {
    this.#paintLine = linePainterFor(first.rule, colourDepth)
    this.pace = pace
    this.#first = first
    this.#simulation = new Simulation(first)
  }

  /** Runs one frame's generations, unless it is paused. Says whether anything has changed. */
  tick(): boolean {
    if (this.#owed === 0n && !this.pace.isPaused) this.#owed = this.pace.step
    if (this.#owed === 0n) return false
    try {
      this.#owed -= this.#simulation.step(this.#owed, new Budget(FRAME_WORK))
    } catch (error) {
      if (!(error instanceof MemoryExceededError)) throw error
      this.#pause(true)
      this.#notice = 'The pattern has outgrown the memory. r starts again, q quits.'
    }
    return true
  }

  /** @param key A character, or the name of an arrow. */
  press(key: string): void {
    const { pace } = this
    this.#notice = ''
    if (key === ' ') this.#pause(!pace.isPaused)
    else if (key === 'n') {
      pace.isPaused = true
      this.#owed ||= pace.step
      this.tick()
    } else if (key === ']' || key === '[') this.#changeSpeed(key === ']')
    else if (key === 'f' || key === 'r') {
      if (key === 'r') this.#simulation.load(this.#first)
      this.#owed = 0n
      this.#follows = this.#needsFitting = true
    } else this.#moveCamera(key)
  }

  /** The lines of a screen of this size, none of them longer than it is wide. Their only controls are for colour. */
  frame(columns: number, rows: number): string[] {
    const dots = { width: columns, height: 2 * Math.max(1, rows - STATUS_LINES) }
    this.#needsFitting ||= dots.width !== this.#dots.width || dots.height !== this.#dots.height
    this.#dots = dots
    if (this.#follows) this.#follow()
    const cells = this.#simulation.getCells(new Uint8Array(dots.width * dots.height), this.#camera.view(dots))
    const dotsAt = (row: number): Uint8Array => cells.subarray(row * columns, (row + 1) * columns)
    const lines = Array.from({ length: dots.height / 2 }, (_, i) => this.#paintLine(dotsAt(2 * i), dotsAt(2 * i + 1)))
    return [...lines, ...[this.#status(), this.#notice || KEYS].map((line) => oneLine(line).slice(0, columns))].slice(
      0,
      rows,
    )
  }

  #pause(isPaused: boolean): void {
    this.pace.isPaused = isPaused
    this.#owed = 0n
  }

  /** Past the most frames that a terminal shows, the step grows instead. */
  #changeSpeed(isFaster: boolean): void {
    const { pace } = this
    this.#owed = 0n
    if (!isFaster && pace.step > 1n) pace.step /= 2n
    else if (!isFaster) pace.speed = Math.ceil(pace.speed / 2)
    else if (pace.speed < MAX_SPEED) pace.speed = Math.min(MAX_SPEED, pace.speed * 2)
    else if (pace.step * 2n <= MAX_GENERATIONS) pace.step *= 2n
  }

  #moveCamera(key: string): void {
    if (Object.hasOwn(DIRECTIONS, key)) this.#camera.pan(...DIRECTIONS[key], this.#dots)
    else if (key === '+' || key === '=') this.#camera.zoomIn()
    else if (key === '-') this.#camera.zoomOut()
    else return
    this.#follows = false
  }

  #follow(): void {
    const { grid, bounds } = this.#simulation
    const box = isFiniteGrid(grid) ? boxOf(grid) : bounds
    if (box && (this.#needsFitting || !this.#camera.shows(box, this.#dots))) this.#camera.fit(box, this.#dots)
    this.#needsFitting = false
  }

  #status(): string {
    const { generation, population, rule } = this.#simulation
    const { step, speed, isPaused } = this.pace
    const pace = isPaused ? 'paused' : `${grouped(step * BigInt(speed))}/s`
    const scale = `1:${grouped(this.#camera.scale)}`
    return `generation ${grouped(generation)}  population ${grouped(population)}  ${pace}  ${scale}  ${rule.name}`
  }
}

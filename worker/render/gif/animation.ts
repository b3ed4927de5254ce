/** Planning a GIF: which generations it shows, and where the camera stands for each. */

import type { Frame } from '../../frames/frame.ts'
import { DEFAULT_COUNT, seek, visitAffordableFrames, visitFrames } from '../../frames/sequence.ts'
import type { Box, Budget, Universe } from '../../life/index.ts'
import { gcd } from '../../life/integers.ts'
import type { Slide } from '../canvas.ts'
import { fixedWindow, frameOn, union } from '../framing.ts'
import { sizeOf } from '../layout.ts'
import { DEFAULT_SIZE, type GifOptions, MAX_GIF_FRAMES, MAX_GIF_PIXELS } from '../options.ts'
import { findLoop, type Loop } from './loop.ts'

/** The run is made twice, first to see where the cells go. That may take this part of what is left of the budget. */
const SURVEY_SHARE = 0.4

export interface Animation {
  readonly first: Universe
  readonly step: bigint
  /** Unless the caller chose it, this is the most: the budget or the output limit may end the GIF sooner. */
  readonly count: number
  /** In the coordinates of the first frame. */
  readonly window: Box
  /** A spaceship's loop, if the camera moves with it. */
  readonly follows: Loop | undefined
}

/** A quotient rounded down, and what is left over, as a part of 1. */
function divide(dividend: bigint, divisor: bigint): [whole: bigint, part: number] {
  const rest = ((dividend % divisor) + divisor) % divisor
  return [(dividend - rest) / divisor, Number(rest) / Number(divisor)]
}

export interface Camera {
  /** How far it has moved since the first frame, in whole cells. */
  readonly dx: bigint
  readonly dy: bigint
  readonly slide?: Slide
}

/** The camera keeps a spaceship's average speed, so the grid glides by, and after one period it has moved by whole cells. */
export function cameraAt(generation: bigint, follows: Loop | undefined): Camera {
  if (!follows) return { dx: 0n, dy: 0n }
  const elapsed = generation - follows.generation
  const [[dx, x], [dy, y]] = [
    divide(follows.dx * elapsed, follows.period),
    divide(follows.dy * elapsed, follows.period),
  ]
  return { dx, dy, slide: { x, y } }
}

/** Around the live cells of a frame, as the camera sees them. A camera that is kept `within` a box stands still. */
function boundsSeen(frame: Frame, follows: Loop | undefined, within: Box | undefined): Box | null {
  const bounds = within ? frame.view({ window: within, scale: 1n }).bounds : frame.bounds
  const { dx, dy } = cameraAt(frame.generation, follows)
  return bounds && { ...bounds, x: bounds.x - dx, y: bounds.y - dy }
}

/** Frames all that the camera will see, and shortens a GIF whose length is free to what the budget can run. */
function survey(
  plan: Omit<Animation, 'window'>,
  within: Box | undefined,
  options: GifOptions,
  budget: Budget,
): Animation {
  let bounds: Box | null = null
  let count = 0
  const share = budget.share(budget.remaining * SURVEY_SHARE)
  const visitAll = options.count === undefined ? visitAffordableFrames : visitFrames
  visitAll(plan.first, { ...plan, start: 0n }, share, (frame) => {
    bounds = union(bounds, boundsSeen(frame, plan.follows, within))
    count++
    return true
  })
  return { ...plan, count, window: frameOn(plan.first.grid, bounds, options.size ?? DEFAULT_SIZE, within) }
}

/** The same loop in at most so many frames. If no step near the least divides it, its last step is a short one. */
function thinned<Plan extends Pick<Animation, 'step' | 'count'>>(plan: Plan, mostFrames: number): Plan {
  const least = Math.ceil(plan.count / mostFrames)
  const near = Array.from({ length: least + 1 }, (_, extra) => least + extra)
  const factor = near.find((candidate) => plan.count % candidate === 0) ?? least
  return { ...plan, step: plan.step * BigInt(factor), count: Math.ceil(plan.count / factor) }
}

/** How many frames it takes to come back to the first. */
const framesIn = ({ period }: Loop, step: bigint): number => Number(period / gcd(period, step))

export function planAnimation(initial: Universe, options: GifOptions, budget: Budget): Animation {
  const { start = 0n, step = 1n } = options
  const earliest = seek(initial, start, budget)
  const window = fixedWindow(earliest, options.window)
  const isSettled = options.count === 1 || (options.count !== undefined && window !== undefined)
  const found = isSettled ? undefined : findLoop(earliest, window, budget)
  const follows = found && (found.dx !== 0n || found.dy !== 0n) ? found : undefined
  const mayThin = options.step === undefined
  // A caller who counts the frames gets them from `start`, and so may not wait for a gun's loop to begin.
  const isUsable = found && options.count === undefined && (mayThin || framesIn(found, step) <= MAX_GIF_FRAMES)
  const loop = isUsable ? found : undefined
  const first = loop ? seek(earliest, loop.generation - earliest.generation, budget) : earliest
  const count = options.count ?? (loop ? framesIn(loop, step) : DEFAULT_COUNT)
  const plan = thinned({ first, step, count, follows }, MAX_GIF_FRAMES)
  const framed = window ? { ...plan, window } : survey(plan, loop?.within, options, budget)
  if (!loop || !mayThin || framed.count < plan.count) return framed
  const { width, height } = sizeOf(framed.window, options)
  return thinned(framed, Math.floor(MAX_GIF_PIXELS / (width * height)))
}

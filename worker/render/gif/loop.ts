/**
 * Finding a stretch of a run that can be played over and over. This looks for what is seen to repeat, and proves
 * nothing about the pattern: that is the work of analysis.
 */

import type { Frame } from '../../frames/frame.ts'
import { visitAffordableFrames } from '../../frames/sequence.ts'
import {
  type Box,
  type Budget,
  backgroundOf,
  fillsEmptySpace,
  forEachRun,
  fromEdgeToEdge,
  isFiniteGrid,
  isStrip,
  Pattern,
  type Universe,
} from '../../life/index.ts'
import { max, min } from '../../life/integers.ts'
import { grow, longerSide } from '../framing.ts'
import { MAX_GIF_FRAMES } from '../options.ts'

/** The search takes at most this part of what is left of the budget, and at most so much work. */
const SEARCH_SHARE = 0.2
const MAX_SEARCH_WORK = 200_000_000

/** A longer loop would have to skip so many generations between frames that the eye could not follow it. */
const MAX_LOOP_PERIOD = 8 * MAX_GIF_FRAMES

/** Larger patterns are not searched. Each generation is visited place by place, with places as numbers. */
const MAX_LEAVES = 4096n
const MAX_SIDE = 2n ** 30n
/** The search ends once a pattern has gained this many cells. */
const MAX_GROWTH = 2n ** 16n

/** How far a gun's stream is watched, in cells: half of the gun's longer side, within these. */
const MIN_WATCHED_MARGIN = 16n
const MAX_WATCHED_MARGIN = 48n

/** What repeats sooner is debris, such as blinkers and pulsars, and no gun. */
const MIN_GUN_PERIOD = 4

const WORK_PER_LIVE_CELL = 25

/** No place in a box is negative. */
const END_OF_LAYER = -1

export interface Loop {
  /** The generation at which it begins. */
  readonly generation: bigint
  readonly period: bigint
  /** How far the pattern moves in one period. */
  readonly dx: bigint
  readonly dy: bigint
  /** For a gun: only the cells in this box repeat. */
  readonly within?: Box
}

/** 53 bits that tell cells apart by their states, their background, and their places from the corner of a box around them. */
function fingerprint(pattern: Pattern, background: number | undefined, box: Box, budget: Budget): number {
  const { words, layers, level } = pattern
  budget.spend(Number(pattern.population) * layers.length * WORK_PER_LIVE_CELL, 'looking for a loop')
  let [low, high] = [1, 2 + (background ?? 0)]
  const absorb = (value: number): void => {
    low = Math.imul(low ^ (low >>> 15) ^ value, 0x9e3779b1)
    high = Math.imul((high ^ (high >>> 13)) + value, 0x85ebca6b)
  }
  for (const root of layers) {
    forEachRun(new Pattern(words, root, level, pattern.x, pattern.y), box, budget, (x, y, length) => {
      absorb(x)
      absorb(y)
      absorb(length)
    })
    absorb(END_OF_LAYER)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

/** Says of each generation in turn whether it closes a loop. */
type Watch = (frame: Frame) => Loop | undefined

/** Still lifes, oscillators and spaceships: the first generation comes again, perhaps elsewhere. */
function watchForRecurrence(first: Universe, home: Box, mayMove: boolean, budget: Budget): Watch {
  const original = fingerprint(first.pattern, backgroundOf(first), home, budget)
  return (frame) => {
    const { generation } = frame
    if (generation === first.generation || frame.population !== first.pattern.population) return undefined
    const { bounds } = frame
    if (bounds?.width !== home.width || bounds.height !== home.height) return undefined
    const [dx, dy] = [bounds.x - home.x, bounds.y - home.y]
    if (!mayMove && (dx !== 0n || dy !== 0n)) return undefined
    // The camera moves along a strip, and never across it.
    if (isStrip(first.grid) && (first.grid.width === 0 ? dy : dx) !== 0n) return undefined
    const now = frame.universe()
    if (fingerprint(now.pattern, backgroundOf(now), bounds, budget) !== original) return undefined
    return { generation: first.generation, period: generation - first.generation, dx, dy }
  }
}

/** Guns: once the stream has reached the edge of a box, the cells inside repeat while the whole grows. */
function watchForGun({ rule, grid }: Universe, within: Box, budget: Budget): Watch {
  const history = new Map<number, { readonly generation: bigint; readonly population: bigint }>()
  let isDebris = false
  return (frame) => {
    if (isDebris) return undefined
    const seen = frame.view({ window: within, scale: 1n })
    const key = fingerprint(seen, backgroundOf({ rule, grid, generation: frame.generation }), within, budget)
    const match = history.get(key)
    const { population } = frame
    history.set(key, { generation: frame.generation, population })
    if (!match) return undefined
    const period = frame.generation - match.generation
    isDebris = period < MIN_GUN_PERIOD
    // On a finite grid the stream ends at an edge, so nothing grows.
    if (isDebris || !(population > match.population || isFiniteGrid(grid))) return undefined
    return { generation: match.generation, period, dx: 0n, dy: 0n, within }
  }
}

/** The watch for a recurrence comes first. */
function watchesFor(first: Universe, bounds: Box, window: Box | undefined, budget: Budget): Watch[] {
  const recurrence = watchForRecurrence(first, bounds, window === undefined, budget)
  const margin = max(MIN_WATCHED_MARGIN, min(MAX_WATCHED_MARGIN, longerSide(bounds) / 2n))
  const within = window ?? fromEdgeToEdge(first.grid, grow(bounds, margin))
  return longerSide(within) > MAX_SIDE ? [recurrence] : [recurrence, watchForGun(first, within, budget)]
}

/**
 * The loop of an oscillator, spaceship or gun, if it closes within a share of the budget. A gun is watched for
 * MAX_GIF_FRAMES generations, and a pattern that stays in bounds for MAX_LOOP_PERIOD.
 * @param window Given if the camera must stay there, so that a spaceship has no loop.
 */
export function findLoop(first: Universe, window: Box | undefined, budget: Budget): Loop | undefined {
  const { bounds, leafCount } = first.pattern
  if (!bounds) {
    const staysEmpty = !fillsEmptySpace(first.rule) || backgroundOf(first) !== undefined
    return staysEmpty ? { generation: first.generation, period: 1n, dx: 0n, dy: 0n } : undefined
  }
  if (leafCount > MAX_LEAVES || longerSide(bounds) > MAX_SIDE) return undefined
  const share = budget.share(Math.min(MAX_SEARCH_WORK, budget.remaining * SEARCH_SHARE))
  // The watches never refuse work. It is the run that stops when the share is spent.
  const watches = watchesFor(first, bounds, window, share.overdraft())
  const staysInBounds = (frame: Frame): boolean =>
    frame.bounds !== null && (isFiniteGrid(first.grid) || longerSide(frame.bounds) <= 2n * longerSide(bounds))
  let loop: Loop | undefined
  visitAffordableFrames(first, { start: 0n, step: 1n, count: MAX_LOOP_PERIOD + 1 }, share, (frame, index) => {
    if (frame.population > first.pattern.population + MAX_GROWTH) return false
    for (const watch of index <= MAX_GIF_FRAMES ? watches : watches.slice(0, 1)) loop ??= watch(frame)
    return !loop && (index < MAX_GIF_FRAMES || staysInBounds(frame))
  })
  return loop
}

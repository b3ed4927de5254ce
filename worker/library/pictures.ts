/** Frames and pictures. Their options are the API's fields, with the same defaults and limits. */

import { checkInteger, show } from '../exercises/arguments.ts'
import { joinChunks } from '../formats/chunks.ts'
import { DEFAULT_COUNT, forEachAffordableFrame, MAX_FRAMES, seek } from '../frames/sequence.ts'
import { MAX_SCALE, View } from '../frames/view.ts'
import { type Box, Budget, InvalidRequestError, MAX_GENERATIONS, MIB, type Universe } from '../life/index.ts'
import { bitLength } from '../life/integers.ts'
import { isScale } from '../life/tree/zoom.ts'
import * as render from '../render/index.ts'

const MAX_PICTURE_BYTES = 256 * MIB

type Integer = number | bigint

/** Wherever the API takes an integer of any size, a caller may pass a number or a bigint. */
type Loosely<Options> = {
  readonly [Name in keyof Options]: Options[Name] extends bigint | undefined
    ? Integer
    : Options[Name] extends Box | undefined
      ? { readonly [Side in keyof Box]: Integer }
      : Options[Name]
}

export type PictureOptions = Loosely<render.PictureOptions>
export type SvgOptions = Loosely<render.SvgOptions>
export type GifOptions = Loosely<render.GifOptions>

export interface FramesOptions extends Pick<GifOptions, 'start' | 'step'> {
  /** How many frames at most, from 1 to 10,000. Default 100. */
  readonly count?: number
  /** Only the cells inside are seen. It is widened to multiples of `scale`. */
  readonly window?: PictureOptions['window']
  /** A power of two. Default 1. */
  readonly scale?: Integer
}

export interface Frame {
  /** The whole state, from which a run goes on. */
  readonly universe: Universe
  /** The cells in the window. Its cell (x, y) is alive if any is in the square at (x * scale, y * scale). */
  readonly seen: Universe
}

function checkRange(value: Integer | undefined, name: string, least: Integer, most: Integer): bigint | undefined {
  if (value === undefined) return undefined
  const integer = checkInteger(value, name)
  if (integer >= least && integer <= most) return integer
  const top = typeof most === 'bigint' ? `2^${bitLength(most) - 1}` : most
  throw new InvalidRequestError(`${name} is ${integer}. It must be from ${least} to ${top}.`, name)
}

function checkSmall(value: number | undefined, name: string, least: number, most: number): number | undefined {
  return value === undefined ? undefined : Number(checkRange(value, name, least, most))
}

function checkType<Value>(value: Value, name: string, type: 'string' | 'boolean'): Value {
  if (value === undefined || typeof value === type) return value
  throw new InvalidRequestError(`${name} is ${show(value)}. Pass a ${type}.`, name)
}

function checkWindow(window: PictureOptions['window']): Box | undefined {
  if (window === undefined) return undefined
  const [x, y, width, height] = [window?.x, window?.y, window?.width, window?.height].map((value) => {
    if (typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(value)
    throw new InvalidRequestError(`window has ${show(value)} in it. Pass { x, y, width, height }, all whole.`, 'window')
  })
  if (width > 0n && height > 0n) return { x, y, width, height }
  throw new InvalidRequestError(`window is ${width} x ${height}. Its width and height must be 1 or more.`, 'window')
}

const checkStart = (start: Integer | undefined): bigint => checkRange(start, 'start', 0, MAX_GENERATIONS) ?? 0n
const checkStep = (step: Integer | undefined): bigint => checkRange(step, 'step', 1, MAX_GENERATIONS) ?? 1n

function checkPicture(options: PictureOptions): render.PictureOptions {
  return {
    start: checkStart(options.start),
    window: checkWindow(options.window),
    size: checkSmall(options.size, 'size', render.MIN_SIZE, render.MAX_SIZE),
    foreground: checkType(options.foreground, 'foreground', 'string'),
    background: checkType(options.background, 'background', 'string'),
    gridlines: checkType(options.gridlines, 'gridlines', 'boolean'),
  }
}

/**
 * Many generations from one run. Fewer than `count` come, but at least one, if the budget or the memory runs out.
 *
 * @example toFrames(acorn, { count: 50, step: 100 }).map(({ universe }) => universe.pattern.population)
 */
export function toFrames(universe: Universe, options: FramesOptions = {}, budget: Budget = new Budget()): Frame[] {
  const count = checkSmall(options.count, 'count', 1, MAX_FRAMES) ?? DEFAULT_COUNT
  const scale = checkRange(options.scale, 'scale', 1, MAX_SCALE) ?? 1n
  if (!isScale(scale)) throw new InvalidRequestError(`scale is ${scale}. It must be a power of two.`, 'scale')
  const view = new View(checkWindow(options.window), scale)
  const step = checkStep(options.step)
  const frames: Frame[] = []
  forEachAffordableFrame(
    seek(universe, checkStart(options.start), budget),
    step,
    budget,
    (frame) => frames.push({ universe: frame, seen: view.of(frame, budget) }) < count,
  )
  return frames
}

/** One generation, as the text of an SVG file. */
export function toSvg(universe: Universe, options: SvgOptions = {}, budget: Budget = new Budget()): string {
  const checked = { ...checkPicture(options), title: checkType(options.title, 'title', 'string') }
  return new TextDecoder().decode(joinChunks(render.renderSvg(universe, checked, MAX_PICTURE_BYTES, budget)))
}

/** One generation, as the bytes of a PNG file. */
export function toPng(universe: Universe, options: PictureOptions = {}, budget: Budget = new Budget()): Uint8Array {
  return joinChunks(render.renderPng(universe, checkPicture(options), MAX_PICTURE_BYTES, budget))
}

/** The bytes of an animated GIF. Without `count`, an oscillator, spaceship or gun loops without a jump. */
export function toGif(universe: Universe, options: GifOptions = {}, budget: Budget = new Budget()): Uint8Array {
  const checked = {
    ...checkPicture(options),
    count: checkSmall(options.count, 'count', 1, render.MAX_GIF_FRAMES),
    step: checkStep(options.step),
    delay: checkSmall(options.delay, 'delay', render.MIN_DELAY, render.MAX_DELAY),
  }
  return joinChunks(render.renderGif(universe, checked, MAX_PICTURE_BYTES, budget))
}

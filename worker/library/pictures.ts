/** Frames and pictures. Their options are the API's fields, with the same defaults and limits. */

import type * as z from 'zod'
import { joinChunks } from '../formats/chunks.ts'
import { type Box, Budget, type Universe } from '../life/index.ts'
import {
  chartSvgOperation,
  framesOperation,
  type PatternOperation,
  renderGifOperation,
  renderPngOperation,
  renderSvgOperation,
  stripPngOperation,
  stripSvgOperation,
} from '../operations/index.ts'
import type * as render from '../render/index.ts'
import { checkOptions, contextOf, type Integer, inputOf } from './arguments.ts'

/** Wherever the API takes an integer of any size, a caller may pass a number or a bigint. */
type Loosely<Options> = {
  readonly [Name in keyof Options]: Options[Name] extends bigint | undefined
    ? Integer
    : Options[Name] extends Box | undefined
      ? { readonly [Side in keyof Box]: Integer }
      : Options[Name]
}

export type PictureOptions = Loosely<render.PictureOptions>
export type PngOptions = Loosely<render.StillOptions>
export type StripOptions = Loosely<render.StripOptions>
export type StripSvgOptions = Loosely<render.StripSvgOptions>
export type ChartOptions = Loosely<render.ChartOptions>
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

const FramesFields = framesOperation.options.pick({ start: true, count: true, step: true, window: true, scale: true })

/**
 * Many generations from one run. Fewer than `count` come, but at least one, if the budget or the memory runs out.
 *
 * @example toFrames(acorn, { count: 50, step: 100 }).map(({ universe }) => universe.pattern.population)
 */
export function toFrames(universe: Universe, options: FramesOptions = {}, budget: Budget = new Budget()): Frame[] {
  const input = inputOf(universe, checkOptions(FramesFields, options))
  const series = framesOperation.run(input, contextOf(budget))
  const frames: Frame[] = []
  series.visitEach((frame) => {
    const [whole, seen] = [frame.universe(), series.view.of(frame)]
    // Otherwise each window that is cut from a window would count all before it towards the memory limit.
    frames.push({ universe: whole, seen: { ...seen, pattern: seen.pattern.after(whole.pattern) } })
    return true
  })
  return frames
}

function draw<Options extends z.ZodObject>(
  operation: PatternOperation<Options, Uint8Array[]>,
  universe: Universe,
  options: object,
  budget: Budget,
): Uint8Array {
  return joinChunks(operation.run(inputOf(universe, checkOptions(operation.options, options)), contextOf(budget)))
}

/** One generation, as the text of an SVG file. */
export function toSvg(universe: Universe, options: SvgOptions = {}, budget: Budget = new Budget()): string {
  return new TextDecoder().decode(draw(renderSvgOperation, universe, options, budget))
}

/** One generation, as the bytes of a PNG file. */
export function toPng(universe: Universe, options: PngOptions = {}, budget: Budget = new Budget()): Uint8Array {
  return draw(renderPngOperation, universe, options, budget)
}

/** The bytes of an animated GIF. Without `count`, an oscillator, spaceship or gun loops without a jump. */
export function toGif(universe: Universe, options: GifOptions = {}, budget: Budget = new Budget()): Uint8Array {
  return draw(renderGifOperation, universe, options, budget)
}

/** Successive generations side by side, as the text of an SVG file. */
export function toStripSvg(universe: Universe, options: StripSvgOptions = {}, budget: Budget = new Budget()): string {
  return new TextDecoder().decode(draw(stripSvgOperation, universe, options, budget))
}

/** Successive generations side by side, as the bytes of a PNG file. */
export function toStripPng(universe: Universe, options: StripOptions = {}, budget: Budget = new Budget()): Uint8Array {
  return draw(stripPngOperation, universe, options, budget)
}

/** A chart of the population over time, as the text of an SVG file. */
export function toChartSvg(universe: Universe, options: ChartOptions = {}, budget: Budget = new Budget()): string {
  return new TextDecoder().decode(draw(chartSvgOperation, universe, options, budget))
}

/** What a caller may ask of a picture, and the limits on it. */

import type { Box } from '../life/index.ts'

export const DEFAULT_SIZE = 480
export const MIN_SIZE = 16
/** A GIF is drawn in two buffers of a byte for each pixel, so this keeps them to 8 MiB. */
export const MAX_SIZE = 2048

export const MAX_GIF_FRAMES = 1000
/** Width times height times frames. */
export const MAX_GIF_PIXELS = 2 ** 28

/** In milliseconds. Browsers show anything shorter than 20 for 100. */
export const MIN_DELAY = 20
export const MAX_DELAY = 60_000

export const MAX_TITLE_LENGTH = 200

/** The fewest pixels across a cell in which a digit can be read. */
export const MIN_COUNTED_CELL = 10

export const DEFAULT_STRIP_SIZE = 960
export const DEFAULT_STRIP_COUNT = 5
export const MAX_STRIP_COUNT = 100

export const DEFAULT_CHART_SIZE = 640
export const DEFAULT_CHART_COUNT = 201

export const CHANGES = ['next', 'previous'] as const

export interface PictureOptions {
  /** How many generations pass before the picture. Default 0. */
  readonly start?: bigint
  /** The cells to show. Default: a finite grid whole, else the live cells with a margin. */
  readonly window?: Box
  /** The longer side in pixels, from 16 to 2048. Default 480. */
  readonly size?: number
  /** The colour of state 1: 3 or 6 hex digits, with or without `#`, or a CSS name. */
  readonly foreground?: string
  /** The colours of states 1, 2 and so on, between commas. One that is left out is the rule's. */
  readonly colours?: string
  /** The dead cells' colour, which may also be `transparent`. */
  readonly background?: string
  /** Default: on an opaque background where a cell has 6 pixels or more. Never where it has fewer than 3. */
  readonly gridlines?: boolean
}

export interface StillOptions extends PictureOptions {
  /** Colours the cells that are about to be born or to die (`next`), or that just were or did (`previous`). */
  readonly changes?: (typeof CHANGES)[number]
  /** With `changes`: the colour of a birth. Default: a blue. */
  readonly births?: string
  /** With `changes`: the colour of a death. Default: an orange. */
  readonly deaths?: string
  /** Writes each cell's number of live neighbours in it. A cell needs 10 pixels for that. */
  readonly neighbours?: boolean
}

export interface SvgOptions extends StillOptions {
  /** The picture's name for screen readers. It is cut to 200 characters. */
  readonly title?: string
}

export interface GifOptions extends PictureOptions {
  /** Exactly so many frames, from 1 to 1000. Default: one seamless loop if there is one, else up to 100. */
  readonly count?: number
  /** How many generations lie between frames. Default 1, or more for a loop that has too many frames. */
  readonly step?: bigint
  /** Milliseconds for each frame, from 20 to 60,000, kept to the nearest 10. Default 60, and more for a short loop. */
  readonly delay?: number
}

export interface StripOptions extends StillOptions {
  /** The most that the whole picture's longer side may be, in pixels: 16 to 2048. Default 960. */
  readonly size?: number
  /** How many generations are shown, from 1 to 100. Default 5. */
  readonly count?: number
  /** How many generations lie between them. Default 1. */
  readonly step?: bigint
  /** How many stand in a row. Default: all, unless the picture would be very wide. */
  readonly columns?: number
  /** Whether each has its generation written below it. Default true. */
  readonly labels?: boolean
}

export interface StripSvgOptions extends StripOptions, Pick<SvgOptions, 'title'> {}

export interface ChartOptions extends Pick<SvgOptions, 'start' | 'foreground' | 'background' | 'title'> {
  /** The width in pixels, from 16 to 2048. Default 640. */
  readonly size?: number
  /** Exactly so many points, from 2 to 10,000. Default: up to 201. */
  readonly count?: number
  /** How many generations lie between them. Default 1. */
  readonly step?: bigint
}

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

export interface PictureOptions {
  /** How many generations pass before the picture. Default 0. */
  readonly start?: bigint
  /** The cells to show. Default: a finite grid whole, else the live cells with a margin. */
  readonly window?: Box
  /** The longer side in pixels, from 16 to 2048. Default 480. */
  readonly size?: number
  /** The live cells' colour: 3 or 6 hex digits, with or without `#`, or a CSS name. */
  readonly foreground?: string
  /** The dead cells' colour, which may also be `transparent`. */
  readonly background?: string
  /** Default: on an opaque background where a cell has 6 pixels or more. Never where it has fewer than 3. */
  readonly gridlines?: boolean
}

export interface SvgOptions extends PictureOptions {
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

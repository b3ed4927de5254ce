import * as z from 'zod'
import { DEFAULT_COUNT } from '../frames/sequence.ts'
import {
  DEFAULT_SIZE,
  MAX_DELAY,
  MAX_GIF_FRAMES,
  MAX_GIF_PIXELS,
  MAX_SIZE,
  MAX_TITLE_LENGTH,
  MIN_DELAY,
  MIN_SIZE,
  renderGif,
  renderPng,
  renderSvg,
} from '../render/index.ts'
import { patternOperation } from './pattern-operation.ts'
import { booleanField, textField, windowField } from './schemas/fields.ts'
import { rangeField, startField, stepField } from './schemas/frame-fields.ts'

const SVG_TYPE = 'image/svg+xml'
const PNG_TYPE = 'image/png'
const GIF_TYPE = 'image/gif'

const PictureFields = z.object({
  start: startField,
  window: windowField
    .optional()
    .describe(
      '`x,y,width,height`: the cells to show. Default: a finite grid whole, else the live cells with a margin. ' +
        'Where cells outnumber pixels, squares of them are drawn, each lit if any cell in it is alive.',
    ),
  size: rangeField(MIN_SIZE, MAX_SIZE).describe(
    `The longer side in pixels: ${MIN_SIZE} to ${MAX_SIZE}. Default ${DEFAULT_SIZE}.`,
  ),
  foreground: textField('ff8800')
    .optional()
    .describe(
      "The live cells' colour: 3 or 6 hex digits, with or without `#`, or a CSS name. Default: a green that " +
        'stands out from the background.',
    ),
  background: textField('ffffff')
    .optional()
    .describe("The dead cells' colour, or `transparent`. Default: dark, or light behind a dark foreground."),
  gridlines: booleanField
    .optional()
    .describe(
      'Lines between cells. Default: on an opaque background where a cell has 6 pixels or more. ' +
        'Never drawn where it has fewer than 3.',
    ),
})

const SvgFields = PictureFields.extend({
  title: textField('A glider')
    .optional()
    .describe(`The picture's name for screen readers, cut to ${MAX_TITLE_LENGTH} characters. Default: the pattern's.`),
})

const GifFields = PictureFields.extend({
  count: rangeField(1, MAX_GIF_FRAMES).describe(
    `Exactly so many frames, from \`start\` on: 1 to ${MAX_GIF_FRAMES}, and ${MAX_GIF_PIXELS} pixels in all. ` +
      "Default: one seamless loop of an oscillator, spaceship or gun (a gun's begins once its stream has left " +
      `the picture); else up to ${DEFAULT_COUNT} frames.`,
  ),
  step: stepField,
  delay: rangeField(MIN_DELAY, MAX_DELAY).describe(
    `Milliseconds for each frame: ${MIN_DELAY} to ${MAX_DELAY}, kept to the nearest 10. Default 60, and up to 400 ` +
      'for a short loop.',
  ),
})

export const renderSvgOperation = patternOperation({
  name: 'renderSvg',
  summary: 'A picture of one generation, as SVG',
  options: SvgFields,
  answer: SVG_TYPE,
  run: ({ universe, options }, { limits, budget }) =>
    renderSvg(universe, { ...options, title: options.title ?? universe.notes?.name }, limits.maxAnswerBytes, budget),
  write: (chunks) => ({ mediaType: SVG_TYPE, chunks }),
})

export const renderPngOperation = patternOperation({
  name: 'renderPng',
  summary: 'A picture of one generation, as PNG',
  options: PictureFields,
  answer: PNG_TYPE,
  run: ({ universe, options }, { limits, budget }) => renderPng(universe, options, limits.maxAnswerBytes, budget),
  write: (chunks) => ({ mediaType: PNG_TYPE, chunks }),
})

export const renderGifOperation = patternOperation({
  name: 'renderGif',
  summary: 'An animation, as GIF',
  description: 'Without a window, the camera follows a spaceship.',
  options: GifFields,
  answer: GIF_TYPE,
  run: ({ universe, options }, { limits, budget }) => renderGif(universe, options, limits.maxAnswerBytes, budget),
  write: (chunks) => ({ mediaType: GIF_TYPE, chunks }),
})

import * as z from 'zod'
import { DEFAULT_COUNT } from '../../frames/sequence.ts'
import { booleanField, textField, windowField } from '../../operations/schemas/fields.ts'
import { GENERATIONS_ADVICE, rangeField, startField, stepField } from '../../operations/schemas/frame-fields.ts'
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
} from '../../render/index.ts'
import { bytesAnswer } from '../answers/answer.ts'
import { patternRoute } from '../pattern-route.ts'
import type { Route } from '../route.ts'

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

const USE_GIF = 'It draws one generation. For an animation, use /v1/render.gif.'
const STILL_ADVICE = { ...GENERATIONS_ADVICE, count: USE_GIF, step: USE_GIF, delay: USE_GIF }

export const renderRoutes: readonly Route[] = [
  patternRoute({
    path: '/render.svg',
    name: 'renderSvg',
    summary: 'A picture of one generation, as SVG',
    options: SvgFields,
    refused: STILL_ADVICE,
    answer: SVG_TYPE,
    handle({ universe, notes, options, limits, budget }) {
      const title = options.title ?? notes.name
      return bytesAnswer(renderSvg(universe, { ...options, title }, limits.maxAnswerBytes, budget), SVG_TYPE)
    },
  }),
  patternRoute({
    path: '/render.png',
    name: 'renderPng',
    summary: 'A picture of one generation, as PNG',
    options: PictureFields,
    refused: STILL_ADVICE,
    answer: PNG_TYPE,
    handle: ({ universe, options, limits, budget }) =>
      bytesAnswer(renderPng(universe, options, limits.maxAnswerBytes, budget), PNG_TYPE),
  }),
  patternRoute({
    path: '/render.gif',
    name: 'renderGif',
    summary: 'An animation, as GIF',
    description: 'Without a window, the camera follows a spaceship.',
    options: GifFields,
    refused: GENERATIONS_ADVICE,
    answer: GIF_TYPE,
    handle: ({ universe, options, limits, budget }) =>
      bytesAnswer(renderGif(universe, options, limits.maxAnswerBytes, budget), GIF_TYPE),
  }),
]

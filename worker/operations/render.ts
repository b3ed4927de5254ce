import * as z from 'zod'
import { DEFAULT_COUNT, MAX_FRAMES } from '../frames/sequence.ts'
import {
  CHANGES,
  DEFAULT_CHART_COUNT,
  DEFAULT_CHART_SIZE,
  DEFAULT_SIZE,
  DEFAULT_STRIP_COUNT,
  DEFAULT_STRIP_SIZE,
  MAX_DELAY,
  MAX_GIF_FRAMES,
  MAX_GIF_PIXELS,
  MAX_SIZE,
  MAX_STRIP_COUNT,
  MAX_TITLE_LENGTH,
  MIN_COUNTED_CELL,
  MIN_DELAY,
  MIN_SIZE,
  renderChart,
  renderGif,
  renderPng,
  renderStripPng,
  renderStripSvg,
  renderSvg,
} from '../render/index.ts'
import { patternOperation } from './pattern-operation.ts'
import { booleanField, choiceField, textField, windowField } from './schemas/fields.ts'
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
        "stands out from the background. Under a rule with more states it is that of state 1, by default the rule's.",
    ),
  colours: textField('white,3b82f6,orange')
    .optional()
    .describe("The colours of states 1, 2 and so on, between commas. One that is left out or empty is the rule's."),
  background: textField('ffffff')
    .optional()
    .describe(
      "The dead cells' colour, or `transparent`. Default: the rule's own, else dark, or light behind a dark foreground.",
    ),
  gridlines: booleanField
    .optional()
    .describe(
      'Lines between cells. Default: on an opaque background where a cell has 6 pixels or more. ' +
        'Never drawn where it has fewer than 3.',
    ),
})

const StillFields = PictureFields.extend({
  changes: choiceField(CHANGES)
    .optional()
    .describe(
      'Colours the cells that are about to be born or to die (`next`), or that just were or did (`previous`). ' +
        'Live ones are drawn solid, dead ones faint. Only under two-state rules.',
    ),
  births: textField('3b82f6').optional().describe('With `changes`: the colour of a birth. Default: a blue.'),
  deaths: textField('e85d1c').optional().describe('With `changes`: the colour of a death. Default: an orange.'),
  neighbours: booleanField
    .optional()
    .describe(`Writes each cell's number of live neighbours in it. A cell needs ${MIN_COUNTED_CELL} pixels for that.`),
})

const title = textField('A glider')
  .optional()
  .describe(`The picture's name for screen readers, cut to ${MAX_TITLE_LENGTH} characters. Default: the pattern's.`)

const StripFields = StillFields.extend({
  size: rangeField(MIN_SIZE, MAX_SIZE).describe(
    `The most that the whole picture's longer side may be, in pixels: ${MIN_SIZE} to ${MAX_SIZE}. Default ${DEFAULT_STRIP_SIZE}.`,
  ),
  count: rangeField(1, MAX_STRIP_COUNT).describe(
    `How many generations are shown: 1 to ${MAX_STRIP_COUNT}. Default ${DEFAULT_STRIP_COUNT}.`,
  ),
  step: stepField,
  columns: rangeField(1, MAX_STRIP_COUNT).describe(
    'How many stand in a row. Default: all, unless the picture would be very wide.',
  ),
  labels: booleanField.optional().describe('Whether each has its generation written below it. Default `true`.'),
})

const ChartFields = z.object({
  start: startField,
  count: rangeField(2, MAX_FRAMES).describe(
    `Exactly so many points, from \`start\` on: 2 to ${MAX_FRAMES}. Default: up to ${DEFAULT_CHART_COUNT}.`,
  ),
  step: stepField.describe('How many generations lie between one point and the next. Default 1.'),
  size: rangeField(MIN_SIZE, MAX_SIZE).describe(
    `The width in pixels: ${MIN_SIZE} to ${MAX_SIZE}. Default ${DEFAULT_CHART_SIZE}.`,
  ),
  foreground: PictureFields.shape.foreground.describe("The line's colour: hex digits or a CSS name."),
  background: PictureFields.shape.background.describe('The colour behind it, or `transparent`.'),
  title,
})

const GifFields = PictureFields.extend({
  count: rangeField(1, MAX_GIF_FRAMES).describe(
    `Exactly so many frames, from \`start\` on: 1 to ${MAX_GIF_FRAMES}, and ${MAX_GIF_PIXELS} pixels in all. ` +
      "Default: one seamless loop of an oscillator, spaceship or gun (a gun's begins once its stream has left " +
      `the picture); else up to ${DEFAULT_COUNT} frames.`,
  ),
  step: stepField.describe(
    'How many generations lie between one frame and the next. Default 1, but a loop that is too long for the limit ' +
      'on frames takes a longer step.',
  ),
  delay: rangeField(MIN_DELAY, MAX_DELAY).describe(
    `Milliseconds for each frame: ${MIN_DELAY} to ${MAX_DELAY}, kept to the nearest 10. Default 60, and up to 400 ` +
      'for a short loop.',
  ),
})

export const renderSvgOperation = patternOperation({
  name: 'renderSvg',
  summary: 'A picture of one generation, as SVG',
  options: StillFields.extend({ title }),
  answer: SVG_TYPE,
  run: ({ universe, options }, { limits, budget }) =>
    renderSvg(universe, { ...options, title: options.title ?? universe.notes?.name }, limits.maxAnswerBytes, budget),
  write: (chunks) => ({ mediaType: SVG_TYPE, chunks }),
})

export const renderPngOperation = patternOperation({
  name: 'renderPng',
  summary: 'A picture of one generation, as PNG',
  options: StillFields,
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

export const stripSvgOperation = patternOperation({
  name: 'stripSvg',
  summary: 'Successive generations side by side, as SVG',
  options: StripFields.extend({ title }),
  answer: SVG_TYPE,
  run: ({ universe, options }, { limits, budget }) =>
    renderStripSvg(
      universe,
      { ...options, title: options.title ?? universe.notes?.name },
      limits.maxAnswerBytes,
      budget,
    ),
  write: (chunks) => ({ mediaType: SVG_TYPE, chunks }),
})

export const stripPngOperation = patternOperation({
  name: 'stripPng',
  summary: 'Successive generations side by side, as PNG',
  options: StripFields,
  answer: PNG_TYPE,
  run: ({ universe, options }, { limits, budget }) => renderStripPng(universe, options, limits.maxAnswerBytes, budget),
  write: (chunks) => ({ mediaType: PNG_TYPE, chunks }),
})

export const chartSvgOperation = patternOperation({
  name: 'chartSvg',
  summary: 'A chart of the population over time, as SVG',
  options: ChartFields,
  answer: SVG_TYPE,
  run({ universe, options }, { limits, budget }) {
    const name = universe.notes?.name && `The population of ${universe.notes.name}`
    return renderChart(universe, { ...options, title: options.title ?? name }, limits.maxAnswerBytes, budget)
  },
  write: (chunks) => ({ mediaType: SVG_TYPE, chunks }),
})

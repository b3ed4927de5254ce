/** Where each operation is served, and advice on the fields that callers try there by mistake. */

import {
  analyzeOperation,
  batchOperation,
  censusOperation,
  chartSvgOperation,
  checkOperation,
  EVOLVE_TO_FILE,
  evolveOperation,
  exercisesOperation,
  framesOperation,
  getPatternOperation,
  listPatternsOperation,
  renderGifOperation,
  renderPngOperation,
  renderSvgOperation,
  stripPngOperation,
  stripSvgOperation,
} from '../../operations/index.ts'
import { patternRoute } from '../pattern-route.ts'
import { bodyRoute, fieldsRoute, queryRoute } from '../plain-route.ts'
import type { Route } from '../route.ts'

const FILE_ADVICE = {
  format: "Its format is always that of the path's ending. For another, use /v1/evolve.",
  partial: 'A bare file cannot say that it stopped early. Use /v1/evolve.',
}

const USE_START = 'Use start for the generations before the first frame, and count for how many frames to animate.'
const FRAMES_ADVICE = { generations: USE_START, until: USE_START }

const USE_GIF = 'It draws one generation. For an animation, use /v1/render.gif.'
const STILL_ADVICE = { ...FRAMES_ADVICE, count: USE_GIF, step: USE_GIF, delay: USE_GIF }

const RUNS_TO_THE_END = 'The analysis runs as far as it needs to. For the cells at a generation, use /v1/evolve.'
const ANALYSIS_ADVICE = { generations: RUNS_TO_THE_END, until: RUNS_TO_THE_END }

const USE_ANALYZE = 'A census makes its own soups from seed. For the objects of one pattern, use /v1/analyze.'
const CENSUS_ADVICE = { pattern: USE_ANALYZE, board: USE_ANALYZE, soup: USE_ANALYZE, soups: 'Give how many as count.' }

const CHECK_ADVICE = {
  pattern: 'Send a JSON object, or a form, with board, actual and edges.',
  points: 'Send the cells as board, an array of rows.',
  expected: "It works that out itself. Send your program's output as actual.",
  width: 'The size is that of board.',
  height: 'The size is that of board.',
}

const WRAP_THEM = 'Send a JSON object such as {"requests": [{"operation": "evolve", "pattern": "glider"}]}.'
const BATCH_ADVICE = { pattern: WRAP_THEM, board: WRAP_THEM, operation: WRAP_THEM }

const exerciseRoute = (exercise: string, name: string, task: string): Route =>
  queryRoute(
    exercisesOperation,
    { path: `/exercises/${exercise}`, name, summary: `Test cases for ${task}` },
    { exercise },
  )

export const operationRoutes: readonly Route[] = [
  patternRoute(evolveOperation, { path: '/evolve' }),
  ...Object.entries(EVOLVE_TO_FILE).map(([ending, operation]) =>
    patternRoute(operation, { path: `/evolve.${ending}` }, FILE_ADVICE),
  ),
  patternRoute(framesOperation, { path: '/frames', name: 'getFrames' }, FRAMES_ADVICE),
  patternRoute(renderSvgOperation, { path: '/render.svg' }, STILL_ADVICE),
  patternRoute(renderPngOperation, { path: '/render.png' }, STILL_ADVICE),
  patternRoute(renderGifOperation, { path: '/render.gif' }, FRAMES_ADVICE),
  patternRoute(stripSvgOperation, { path: '/strip.svg' }, FRAMES_ADVICE),
  patternRoute(stripPngOperation, { path: '/strip.png' }, FRAMES_ADVICE),
  patternRoute(chartSvgOperation, { path: '/chart.svg' }, FRAMES_ADVICE),
  patternRoute(analyzeOperation, { path: '/analyze' }, ANALYSIS_ADVICE),
  fieldsRoute(censusOperation, { path: '/census' }, CENSUS_ADVICE),
  bodyRoute(checkOperation, { path: '/check' }, CHECK_ADVICE),
  bodyRoute(batchOperation, { path: '/batch' }, BATCH_ADVICE),
  exerciseRoute('bounded', 'getBoundedCases', 'one generation of a bounded board (LeetCode 289)'),
  exerciseRoute('infinite', 'getInfiniteCases', 'the infinite board (the Codewars kata)'),
  exerciseRoute('torus', 'getTorusCases', 'a board whose opposite edges are joined'),
  queryRoute(listPatternsOperation, { path: '/patterns', name: 'listPatterns' }),
  queryRoute(getPatternOperation, {
    path: '/patterns/{name}',
    name: 'getPattern',
    description: 'For its cells in any format, use `/v1/evolve?pattern=NAME&generations=0`.',
  }),
]

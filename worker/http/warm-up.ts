import { Budget } from '../life/index.ts'
import {
  analyzeOperation,
  call,
  evolveOperation,
  framesOperation,
  listPatternsOperation,
  type Operation,
  renderSvgOperation,
} from '../operations/index.ts'
import { limitsIn } from './bindings.ts'
import { describeApi } from './routes/index.ts'

const COMMON_CALLS: readonly (readonly [Operation, Record<string, unknown>])[] = [
  [evolveOperation, { pattern: 'glider', generations: '4' }],
  [evolveOperation, { board: '[[0,1,0],[0,1,0],[0,1,0]]', edges: 'dead' }],
  [framesOperation, { pattern: 'x = 3, y = 3\nbo$2bo$3o!', count: '2', window: '0,0,8,8', resume: 'true' }],
  [renderSvgOperation, { pattern: 'glider' }],
  [analyzeOperation, { pattern: 'blinker' }],
  [listPatternsOperation, { q: 'glider guns' }],
]

/**
 * Does the work that only a first request would: a Worker may take a second to start, but on the free plan a request
 * has 10 ms. It does no I/O, which start-up forbids.
 */
export function warmUp(): void {
  describeApi()
  const limits = limitsIn(undefined)
  for (const [operation, fields] of COMMON_CALLS) call(operation, fields, { budget: new Budget(), limits })
}

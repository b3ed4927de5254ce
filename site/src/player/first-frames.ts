/** Runs at build time: a figure's first frames, as the API would send them. */

import { Budget, type UniverseInput } from 'edgelife'
import { call, framesOperation, textOf } from '../../../worker/operations/index.ts'

/** With `resume`, frames fill half of this, so that a busy pattern does not weigh down its page. They gzip to a fifth. */
const LIMITS = { maxBodyBytes: 2 ** 24, maxAnswerBytes: 260_000 }

/** JSON that is safe inside a script element. */
export function firstFrames(input: UniverseInput, start: bigint, step: bigint, count: number): string {
  const fields = { ...input, start, step, count, format: 'rle', resume: true }
  const answer = call(framesOperation, fields, { budget: new Budget(), limits: LIMITS })
  return textOf(answer).trimEnd().replaceAll('<', '\\u003c')
}

/** A search's census as `/v1/census` would answer it. */

import { censusOfTally, type SoupSeries, type Tally } from '../census/index.ts'
import { censusAnswer } from '../operations/census.ts'
import { type Answer, jsonAnswer, textOf } from '../operations/index.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'

/** All the seeds at once, and one string of them, would take five times the answer's own memory. */
const OBJECTS_AT_ONCE = 200

export function tallyAnswer(tally: Tally, series: SoupSeries, style: IntegerStyle): Answer {
  const partOf = (from: number, to: number): { census: unknown[] } =>
    JSON.parse(textOf(censusAnswer(censusOfTally({ ...tally, objects: tally.objects.slice(from, to) }, series), style)))
  const encoder = new TextEncoder()
  const census = [encoder.encode('[')]
  for (let at = 0; at < tally.objects.length; at += OBJECTS_AT_ONCE) {
    const entries = JSON.stringify(partOf(at, at + OBJECTS_AT_ONCE).census).slice(1, -1)
    census.push(encoder.encode(at === 0 ? entries : `,${entries}`))
  }
  census.push(encoder.encode(']'))
  return jsonAnswer({ ...partOf(0, 0), census: undefined }, { census })
}

/** Live cells as JSON: an array of [x, y], or of [x, y, state]. */

import type { Budget } from '../../life/index.ts'
import { stateOfWord } from '../boards/marks.ts'
import { NO_NOTES } from '../notes.ts'
import { WRITING, type Writer } from '../output.ts'
import { requireReadableCells, requireReadablePlace } from '../read-back.ts'
import { deferredSource, type Source } from '../source.ts'
import { StateLog } from '../states.ts'
import { CLOSE_BRACKET, COMMA, OPEN_BRACKET, QUOTE, READING, stringOf } from '../text/bytes.ts'
import { integerBetween, integerEnd } from '../text/integer.ts'
import { JsonScanner } from '../text/json-scanner.ts'
import { listCells } from './cell-list.ts'
import { ScatteredCells } from './scattered-cells.ts'

const WORK_PER_BYTE = 8
const WORK_PER_STATE = 400
const WORK_PER_WRITTEN_STATE = 200
const WORK_PER_FLOAT = 600

/** The length of `[0,0],`. */
const MIN_POINT_BYTES = 6n

const MAX_FLOAT_LENGTH = 40

const isSafe = (value: number | bigint): boolean =>
  typeof value === 'number' || (value <= Number.MAX_SAFE_INTEGER && value >= Number.MIN_SAFE_INTEGER)

/** The value of a number such as `3.0` or `1e3`, as programs print floats; undefined unless it is exactly whole. */
function wholeValueOf(number: string): number | undefined {
  const [, whole, fraction = '', exponent = '0'] = /^-?(\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/i.exec(number) ?? []
  if (whole === undefined) return undefined
  const afterPoint = (whole + fraction).slice(Math.max(0, whole.length + Number(exponent)))
  return /[1-9]/.test(afterPoint) ? undefined : Number(number) + 0
}

function readCoordinate(json: Uint8Array, scanner: JsonScanner, index: number, budget: Budget): number | bigint {
  const start = scanner.at
  const end = scanner.tokenEnd()
  const quotes = json[start] === QUOTE && json[end - 1] === QUOTE ? 1 : 0
  let value: number | bigint | undefined
  let fault = 'which is not a whole number. A coordinate is an integer, or a string of its digits.'
  if (end - start > 2 * quotes && integerEnd(json, start + quotes) === end - quotes) {
    value = integerBetween(json, start + quotes, end - quotes)
    fault = 'which is past the limit of 2^511 in size. Move the cells nearer to the origin.'
  } else if (end - start <= MAX_FLOAT_LENGTH) {
    budget.spend(WORK_PER_FLOAT, READING)
    value = wholeValueOf(stringOf(json, start, end))
  }
  if (value !== undefined && quotes === 0 && !Number.isSafeInteger(Number(value))) {
    value = undefined
    fault = 'which is too big for a JSON number to be exact. Quote it, as a string of all its digits.'
  }
  if (value === undefined) throw scanner.fault(`points[${index}] holds ${scanner.describeToken()}, ${fault}`)
  scanner.moveTo(end)
  return value
}

/** What a point's third number may be. */
export const pointStateAdvice = (states: number): string =>
  states > 2
    ? `A live cell's state is from 1 to ${states - 1} under this rule. Leave dead cells out.`
    : 'The rule has two states, so write it as [x, y], or set rule to one with more.'

function readState(json: Uint8Array, scanner: JsonScanner, index: number, states: number): number {
  const end = scanner.tokenEnd()
  const state = stateOfWord(json, scanner.at, end, states)
  if (state < 1) {
    throw scanner.fault(`points[${index}] has the state ${scanner.describeToken()}. ${pointStateAdvice(states)}`)
  }
  scanner.moveTo(end)
  if (scanner.hasNextItem()) throw scanner.fault(`points[${index}] has over three numbers. Write it as [x, y, state].`)
  return state
}

/** Reads the `points` field, under a rule with so many states. @throws InvalidRequestError */
export function readPoints(json: Uint8Array, budget: Budget, states = 2): Source {
  budget.spend(json.length * WORK_PER_BYTE, READING)
  const scanner = new JsonScanner(json, 'points', '[[1,0],[2,1],[0,2]]')
  const cells = new ScatteredCells(budget)
  const log = new StateLog()
  let index = 0
  const notAPair = (): Error => scanner.fault(`points[${index}] does not have two coordinates. Write it as [x, y].`)
  for (let more = scanner.enterArray(); more; more = scanner.hasNextItem(), index++) {
    if (!scanner.enterArray()) throw notAPair()
    const x = readCoordinate(json, scanner, index, budget)
    if (!scanner.hasNextItem()) throw notAPair()
    const y = readCoordinate(json, scanner, index, budget)
    const state = scanner.hasNextItem() ? readState(json, scanner, index, states) : 1
    if (state > 1) {
      budget.spend(WORK_PER_STATE, READING)
      log.see(state)
    }
    cells.add(x, y, state)
  }
  scanner.requireEnd()
  return deferredSource({ kind: 'points', generation: 0n, notes: NO_NOTES, states: log.withoutPlaces() }, cells)
}

export const writePoints: Writer = ({ pattern, rule, integers }, output, budget) => {
  const hasStates = rule.states > 2
  output.expect(pattern.population * (hasStates ? MIN_POINT_BYTES + 2n : MIN_POINT_BYTES))
  requireReadablePlace(pattern)
  requireReadableCells(pattern, budget)
  const writeCoordinate = (value: number | bigint): void => {
    const isQuoted = integers === 'string' || !isSafe(value)
    if (isQuoted) output.byte(QUOTE)
    output.integer(value)
    if (isQuoted) output.byte(QUOTE)
  }
  let isFirst = true
  output.byte(OPEN_BRACKET)
  listCells(pattern, budget, (x, y, state) => {
    if (!isFirst) output.byte(COMMA)
    isFirst = false
    output.byte(OPEN_BRACKET)
    writeCoordinate(x)
    output.byte(COMMA)
    writeCoordinate(y)
    if (hasStates) {
      budget.spend(WORK_PER_WRITTEN_STATE, WRITING)
      output.byte(COMMA)
      output.integer(state)
    }
    output.byte(CLOSE_BRACKET)
  })
  output.byte(CLOSE_BRACKET)
}

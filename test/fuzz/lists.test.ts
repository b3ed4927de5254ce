/** Damaged lists of parts and requests end in an answer or a typed error, and bytes are read as JSON.parse reads them. */

import { expect, it } from 'vitest'
import { limitsIn } from '../../worker/http/bindings.ts'
import { RequestArguments } from '../../worker/http/input/arguments.ts'
import { Budget } from '../../worker/life/index.ts'
import { answerOf, batchOperation, call, evolveOperation, textOf } from '../../worker/operations/index.ts'
import { fuzz, mutated } from './mutations.ts'

const context = () => ({ budget: new Budget(2e7), limits: limitsIn(undefined) })

/** Refusals quote a value as each front end holds it, so only their codes are compared. */
const outline = (answer) => JSON.parse(textOf(answer), (_, value) => value?.code ?? value)

function parsedOrUndefined(text) {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function fuzzField(operation, name, samples, others = {}) {
  const read = (text) => {
    const fields = Object.entries({ ...others, [name]: new TextEncoder().encode(text) })
    const given = new RequestArguments(new Map(fields.map(([name, value]) => [name, { name, value }])))
    const whole = context()
    return outline(answerOf(operation, operation.read(given, whole), whole))
  }
  return fuzz(mutated(samples), read, (answer, text) => {
    const value = parsedOrUndefined(text)
    // JSON.parse takes the last of two fields with one name, where the scanner refuses them.
    if (value === undefined || JSON.stringify(value) !== text) return
    expect(answer).toEqual(outline(call(operation, { ...others, [name]: value }, context())))
  })
}

it('parts', () =>
  fuzzField(evolveOperation, 'parts', [
    '[{"pattern":"bo$2bo$3o!","generations":10,"transform":"rot90","x":-100,"y":"2^70"},{"board":[[1,1]]}]',
    '[{"points":[[10,200]],"x":null}]',
  ]))

it('a flat board', () => fuzzField(evolveOperation, 'board', ['[0,1,true,1,0,1]'], { width: '3', height: '2' }))

it('the requests of a batch', () =>
  fuzzField(batchOperation, 'requests', [
    '[{"operation":"evolve","soup":"a]}","soupSize":"5,6","density":0.25,"symmetry":"D2_+1"},7]',
    '[{"operation":"evolve","parts":[{"pattern":"o!"}]},{"operation":"pattern","name":"block"}]',
  ]))

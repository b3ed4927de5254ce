/** One request through each way in, for tests that hold them to the same answer. */

import { expect } from 'vitest'
import { app } from '../../worker/app.ts'
import { limitsIn } from '../../worker/http/bindings.ts'
import { Budget } from '../../worker/life/index.ts'
import { call, textOf } from '../../worker/operations/index.ts'

export const post = (path, body, env) =>
  app.request(`/v1/${path}`, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }, env)

export const ask = async (path, body, env) => (await post(path, body, env)).json()

export function callWith(operation, fields, env) {
  const limits = limitsIn(env)
  return JSON.parse(textOf(call(operation, fields, { budget: new Budget(limits.workBudget), limits })))
}

/** The answer, which is the same as JSON, in a query, in both kinds of form and as plain values. */
export async function askEveryWay(operation, fields) {
  const path = `/v1/${operation.name}`
  const texts = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === 'string' ? value : JSON.stringify(value),
  ])
  const form = new FormData()
  for (const [name, text] of texts) form.append(name, text)
  const answer = await ask(operation.name, fields)
  const others = [
    app.request(`${path}?${new URLSearchParams(texts)}`),
    app.request(path, { method: 'POST', body: new URLSearchParams(texts) }),
    app.request(path, { method: 'POST', body: form }),
  ]
  for (const other of others) expect(await (await other).json()).toEqual(answer)
  expect(callWith(operation, fields)).toEqual(answer)
  expect(callWith(operation, Object.fromEntries(texts))).toEqual(answer)
  return answer
}

/** Both front ends refuse it with this code, in words that match. */
export async function expectRefusal(operation, fields, code, words, env) {
  expect(await ask(operation.name, fields, env)).toMatchObject({ code, detail: expect.stringMatching(words) })
  const refusal = expect.objectContaining({ code, message: expect.stringMatching(words) })
  expect(() => callWith(operation, fields, env)).toThrow(refusal)
}

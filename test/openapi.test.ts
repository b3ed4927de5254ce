// Runs under Node, since the validators generate code and workerd forbids that.

import { Validator } from '@seriousme/openapi-schema-validator'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, it } from 'vitest'
import { app } from '../worker/app.ts'
import { soup } from './support/cells.ts'

const document = await (await app.request('/v1/openapi.json')).json()
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api')

/** Stricter than the document, which leaves room for members to be added. */
function faultsOf(name, value) {
  const schema = { $ref: `api#/components/schemas/${name}`, unevaluatedProperties: false }
  return ajv.validate(schema, value) ? '' : ajv.errorsText()
}

it('is valid OpenAPI 3.1', async () => {
  const validator = new Validator()
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
})

it('has each operation that the app serves, under a name of its own', () => {
  const served = app.routes.filter(({ method }) => ['GET', 'POST', 'DELETE'].includes(method))
  const names = served.map(
    ({ method, path }) => document.paths[path.replace(/:(\w+)/, '{$1}')][method.toLowerCase()].operationId,
  )
  expect(new Set(names).size).toBe(Object.values(document.paths).flatMap(Object.keys).length)
})

it('has one named schema for integers', () => {
  const { EvolveRequest, Evolution, Bounds } = document.components.schemas
  const { generations, width } = EvolveRequest.properties
  for (const schema of [generations, width, Evolution.properties.population, Bounds.properties.x]) {
    expect(schema.$ref).toBe('#/components/schemas/Integer')
  }
})

it.each([
  ['Evolution', { board: [[1, 1, 1]], edges: 'wrap', width: 5, height: '5' }],
  ['Evolution', { points: [[0, '1152921504606846976']], generations: 0 }],
  ['Evolution', { pattern: 'o!', window: '0,0,1,1', integers: 'string' }],
  ['Evolution', { points: soup(100, 100, 1), rule: 'B34/S34', generations: '1e9', partial: true, format: 'none' }],
  ['Problem', { points: soup(100, 100, 1), rule: 'B34/S34', generations: '1e9' }],
  ['Problem', { pattern: 'o9999$9999bo!', generations: 0, format: 'board' }],
  ['Problem', { pattern: 'x = 1, y = 1\n?' }],
  ['Problem', { pattern: 'o!', edges: 'dead', width: 1e6 }],
])('describes request %# and its answer, a %s', async (name, fields) => {
  const response = await app.request(
    '/v1/evolve',
    { method: 'POST', body: JSON.stringify(fields) },
    { WORK_BUDGET: 1e7 },
  )
  expect(faultsOf('EvolveRequest', fields)).toBe('')
  expect(faultsOf(name, await response.json())).toBe('')
})

it.each([
  ['PatternList', '/v1/patterns'],
  ['PatternEntry', '/v1/patterns/glider'],
  ['Problem', '/v1/patterns/glidr'],
  ['Exercise', '/v1/exercises/bounded'],
  ['Exercise', '/v1/exercises/infinite?integers=string'],
])('describes the %s at %s', async (name, path) => {
  expect(faultsOf(name, await (await app.request(path)).json())).toBe('')
})

it.each([
  { board: [[1, 1, 1]], actual: [[3, 1, 3]], edges: 'dead' },
  { board: '1 1 1', actual: '[[1]]', edges: 'infinite', generations: '3' },
])('describes the check of %j', async (fields) => {
  const response = await app.request('/v1/check', { method: 'POST', body: JSON.stringify(fields) })
  expect(faultsOf('CheckRequest', fields)).toBe('')
  expect(faultsOf('Verdict', await response.json())).toBe('')
})

it('declares the parameter in a path', () => {
  expect(document.paths['/v1/patterns/{name}'].get.parameters[0]).toMatchObject({
    name: 'name',
    in: 'path',
    required: true,
  })
})

it('describes the limits', async () => {
  expect(faultsOf('Limits', await (await app.request('/v1/limits')).json())).toBe('')
})

it.each([{ edges: 'moebius' }, { generations: 1.5 }, { board: [[256]] }, { partial: 'yes' }])(
  'rules out %j',
  (fields) => {
    expect(faultsOf('EvolveRequest', fields)).not.toBe('')
  },
)

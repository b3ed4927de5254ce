/** A client that a standard tool generates from the OpenAPI document calls every operation of the real Worker. */

import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createClient } from '@hey-api/openapi-ts'
import { afterAll, beforeAll, expect, it, vi } from 'vitest'
import { startServer } from '../support/server.ts'

const folder = mkdtempSync(join(import.meta.dirname, '../../build/client-'))
let [server, document, sdk] = []

beforeAll(async () => {
  server = await startServer()
  document = await (await fetch(`${server.url}/v1/openapi.json`)).json()
  await createClient({ input: document, output: folder, logs: { level: 'silent', file: false } })
  sdk = await import(join(folder, 'sdk.gen.ts'))
})

afterAll(async () => {
  await server?.stop()
  rmSync(folder, { recursive: true })
})

async function call(operation, options) {
  const { data } = await sdk[operation]({ baseUrl: server.url, throwOnError: true, ...options })
  return data instanceof Blob ? Buffer.from(await data.arrayBuffer()).toString('latin1') : data
}

const text = (part) => expect.stringContaining(part)

const WITH_A_PATTERN = [
  ['evolve', { generations: '1e18' }, expect.objectContaining({ generation: '1000000000000000000', population: 5 })],
  ['evolveToRle', { generations: 4 }, text('Gen=4')],
  ['evolveToPlaintext', { generations: 0 }, text('OOO')],
  ['evolveToLife106', {}, text('#Life 1.06')],
  ['evolveToMacrocell', {}, text('[M2]')],
  [
    'getFrames',
    { count: 1, start: 7 },
    expect.objectContaining({ frames: [expect.objectContaining({ generation: 7 })] }),
  ],
  ['renderSvg', {}, text('<svg')],
  ['renderPng', {}, text('PNG')],
  ['renderGif', {}, text('GIF89a')],
  ['stripSvg', {}, text('<svg')],
  ['stripPng', {}, text('PNG')],
  ['chartSvg', {}, text('<svg')],
  ['analyze', {}, expect.objectContaining({ kind: 'spaceship' })],
]

it.each(WITH_A_PATTERN)('%s takes a pattern in the body or in the query', async (operation, fields, expected) => {
  expect(await call(operation, { body: { pattern: 'glider', ...fields } })).toEqual(expected)
  expect(await call(`${operation}ByQuery`, { query: { pattern: 'glider', ...fields } })).toEqual(expected)
})

const OTHERS = [
  ['batch', { body: { requests: [{ operation: 'evolve', pattern: 'glider' }] } }, { answers: [{ population: 5 }] }],
  ['census', { body: { seed: 'k_abc', count: 2 } }, { soups: 2 }],
  ['censusByQuery', { query: { seed: 'k_abc', count: 2 } }, { soups: 2 }],
  ['check', { body: { board: [[1, 1, 1]], actual: [[1, 1, 1]], edges: 'infinite' } }, { correct: false }],
  ['getBoundedCases', { query: { count: 1 } }, { edges: 'dead' }],
  ['getInfiniteCases', { query: { count: 1 } }, { edges: 'infinite' }],
  ['getTorusCases', { query: { count: 1 } }, { edges: 'wrap' }],
  [
    'listPatterns',
    { query: { q: 'gosper' } },
    { patterns: expect.arrayContaining([expect.objectContaining({ kind: 'gun' })]) },
  ],
  ['getPattern', { path: { name: 'acorn' } }, { population: 7 }],
  ['getLimits', {}, { jobs: true }],
  ['getOpenApi', {}, { openapi: '3.1.0' }],
]

it.each(OTHERS)('%s answers', async (operation, options, expected) => {
  expect(await call(operation, options)).toMatchObject(expected)
})

it('runs a job from start to result', async () => {
  const { id } = await call('startJob', { body: { pattern: 'glider', generations: 4 } })
  const path = { id }
  await vi.waitFor(async () => expect(await call('getJob', { path })).toMatchObject({ status: 'done' }), 60_000)
  expect(await call('getJobResult', { path })).toMatchObject({ generation: 4, population: 5 })
  expect(await call('cancelJob', { path })).toMatchObject({ id })
})

it('runs a search from start to result', async () => {
  const { id } = await call('startSearch', { body: { seed: 'k_', count: 3 } })
  const path = { id }
  await vi.waitFor(async () => expect(await call('getSearch', { path })).toMatchObject({ status: 'done' }), 60_000)
  expect(await call('getSearchResult', { path })).toMatchObject({ soups: 3 })
  expect(await call('cancelSearch', { path })).toMatchObject({ id })
})

it('leaves no operation out', () => {
  const operations = Object.values(document.paths).flatMap(Object.values)
  const called = [
    ...WITH_A_PATTERN.flatMap(([name]) => [name, `${name}ByQuery`]),
    ...OTHERS.map(([name]) => name),
    ...['startJob', 'getJob', 'getJobResult', 'cancelJob'],
    ...['startSearch', 'getSearch', 'getSearchResult', 'cancelSearch'],
  ]
  expect(called.sort()).toEqual(operations.map(({ operationId }) => operationId).sort())
})

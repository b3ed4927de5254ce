/** The direction of imports, as the architecture page draws it. */

import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import ts from 'typescript'
import { expect, it } from 'vitest'

const ROOT = join(import.meta.dirname, '..')

/** From the top. A folder may import those in later rows, and none in its own. */
const LAYERS = [
  ['cli'],
  ['http', 'library'],
  ['mcp'],
  ['jobs', 'searches'],
  ['durable'],
  ['memory'],
  ['operations'],
  ['render', 'exercises', 'census'],
  ['analysis', 'frames'],
  ['patterns'],
  ['formats'],
  ['rules', 'engine'],
  ['life'],
]

const SITE_MAY_IMPORT = [
  'library.ts',
  'app.ts',
  'api-types.ts',
  'facts.ts',
  'operations/index.ts',
  'exercises/calls.ts',
]

function importsIn(folder) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => /\.(ts|astro|mdx)$/.test(name))
  return files.flatMap((name) => {
    const from = join(folder, name)
    const { importedFiles } = ts.preProcessFile(readFileSync(join(ROOT, from), 'utf8'), true, true)
    return importedFiles.map(({ fileName }) => ({
      from,
      to: fileName.startsWith('.') ? relative(ROOT, join(ROOT, dirname(from), fileName)) : fileName,
    }))
  })
}

const WORKER = importsIn('worker')
const folderOf = (path) => (path.split('/').length > 2 ? path.split('/')[1] : undefined)
const layerOf = (path) => LAYERS.findIndex((row) => row.includes(folderOf(path)))

it('every folder of the Worker has a layer', () => {
  const folders = readdirSync(join(ROOT, 'worker'), { withFileTypes: true }).filter((entry) => entry.isDirectory())
  expect(folders.map(({ name }) => name).filter((name) => !LAYERS.flat().includes(name))).toEqual([])
})

it('imports point down, and nothing in a folder imports an entry', () => {
  const across = WORKER.filter(
    ({ from, to }) => to.startsWith('worker/') && folderOf(from) && folderOf(from) !== folderOf(to),
  )
  expect(across.length).toBeGreaterThan(100)
  expect(across.filter(({ from, to }) => layerOf(to) <= layerOf(from))).toEqual([])
})

it.each([
  [/^hono/, ['http', 'mcp']],
  [/^cloudflare:/, ['jobs', 'searches', 'durable']],
  [/^node:|^commander/, ['cli']],
  [/^@modelcontextprotocol/, ['mcp']],
  [/^(site|test|scripts)\//, []],
])('%s is imported only by %j', (module, folders) => {
  const uses = WORKER.filter(({ from, to }) => module.test(to) && folderOf(from))
  expect(uses.filter(({ from }) => !folders.includes(folderOf(from)))).toEqual([])
})

it("the site imports the Worker's entries, and no private module", () => {
  const uses = importsIn('site/src').filter(({ to }) => to.startsWith('worker/'))
  expect(uses.length).toBeGreaterThan(0)
  expect(uses.filter(({ to }) => !SITE_MAY_IMPORT.includes(relative('worker', to)))).toEqual([])
})

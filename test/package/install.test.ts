/** The package as a user gets it: installed outside the checkout, by the Node and npm that ran this command. */

import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'

const ROOT = join(import.meta.dirname, '..', '..')
const scratch = mkdtempSync(join(tmpdir(), 'edgelife-package-'))
afterAll(() => rmSync(scratch, { recursive: true }))

/** The launcher may have put a newer Node first; users have only their own. */
const usersNode = process.env.npm_node_execpath ?? process.execPath
const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$|VITEST)/.test(name))
const env = { ...Object.fromEntries(inherited), PATH: [dirname(usersNode), process.env.PATH].join(delimiter) }
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
const tool = (cwd, name, ...args) => run(cwd, process.execPath, join(ROOT, 'node_modules', '.bin', name), ...args)

let tarball = ''
beforeAll(() => {
  run(ROOT, 'npm', 'pack', '--pack-destination', scratch)
  tarball = join(scratch, readdirSync(scratch)[0])
})

function install(name, source) {
  const project = join(scratch, name)
  mkdirSync(project)
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }')
  run(project, 'npm', 'install', '--prefer-offline', source)
  return project
}

const PROGRAM = `
import { getGeneration } from 'edgelife'
import { app } from 'edgelife/app'

const answer = await app.request('/v1/evolve?generations=1e18&format=none', { method: 'POST', body: 'bo$2bo$3o!' })
console.log(JSON.stringify([getGeneration([[1, 1, 1]], 1), (await answer.json()).bounds.x]))
`

function expectToRun(project) {
  writeFileSync(join(project, 'main.js'), PROGRAM)
  const printed = run(project, usersNode, 'main.js').trim().split('\n').at(-1)
  expect(JSON.parse(printed)).toEqual([[[1], [1], [1]], '250000000000000000'])
}

function expectTheCommand(project) {
  const edgelife = (...args) => run(project, join(project, 'node_modules', '.bin', 'edgelife'), ...args)
  edgelife('evolve', 'acorn', '--generations', '5000', '--output', 'acorn.rle')
  const answer = JSON.parse(edgelife('evolve', 'acorn.rle', '--until', '5206', '--format', 'none', '--json'))
  expect(answer).toMatchObject({ generation: 5206, population: 633 })
  expect(edgelife('analyze', 'acorn.rle', 'glider')).toMatch(/acorn\.rle +settles.*\nglider +spaceship/)
  expect(edgelife('census', '--seed', 'k_abc', '--count', '50', '--threads', '2')).toMatch(/xs4_33 +block/i)
  expect(edgelife('render', 'glider', '--format', 'gif')).toMatch(/^GIF89a/)
  expect(edgelife('render', 'glider', '--format', 'png').slice(1, 4)).toBe('PNG')
}

describe('from npm pack', () => {
  let project = ''
  beforeAll(() => {
    project = install('packed', tarball)
  })

  it('runs the library and the app', () => expectToRun(project))

  it('runs the command', () => expectTheCommand(project))

  it('keeps the MCP library out of the app', async () => {
    const stdin = { contents: "export * from 'edgelife/app'", resolveDir: project }
    const { metafile } = await build({ stdin, bundle: true, format: 'esm', write: false, metafile: true })
    expect(Object.keys(metafile.inputs).filter((path) => /modelcontextprotocol/.test(path))).toEqual([])
  })

  it('tests a solution in TypeScript', () => {
    copyFileSync(join(ROOT, 'site/src/examples/bounded/markers.ts'), join(project, 'solution.ts'))
    const printed = run(project, 'npx', '--no', 'edgelife', 'test', 'solution.ts', '--timeout', '60')
    expect(printed).toMatch(/^solution\.ts: (\d+) of \1 cases of the bounded exercise pass/)
  })

  it('passes publint', () => {
    expect(tool(project, 'publint', 'run', tarball, '--strict')).toContain('All good')
  })

  it('has types that take a right call and refuse a wrong one', () => {
    const program = `import { evolve, readUniverse } from 'edgelife'
      export const population: bigint = evolve(readUniverse({ pattern: 'glider' }), 4n).pattern.population
      // @ts-expect-error
      evolve(readUniverse({ pattern: 'glider' }), 'four')`
    writeFileSync(join(project, 'typed.ts'), program)
    expect(tool(project, 'tsc', '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts')).toBe('')
  })

  it('bundles for a browser, with the kernels inside and no Hono', async () => {
    const stdin = { contents: "import * as edgelife from 'edgelife'; export default edgelife", resolveDir: project }
    const { outputFiles, metafile } = await build({ stdin, bundle: true, format: 'esm', write: false, metafile: true })
    expect(Object.keys(metafile.inputs).filter((path) => /hono|node:/.test(path))).toEqual([])
    const { default: edgelife } = await import(
      `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
    )
    expect(edgelife.getGeneration([[1, 1, 1]], 1)).toEqual([[1], [1], [1]])
  })

  it('deploys as a Worker, with the kernels as a Wasm module', () => {
    writeFileSync(
      join(project, 'entry.js'),
      "export * from 'edgelife/worker'\nexport { default } from 'edgelife/worker'\n",
    )
    const options = ['--name', 'mine', '--compatibility-date', '2026-12-01', '--dry-run', '--outdir', 'out']
    tool(project, 'wrangler', 'deploy', 'entry.js', ...options)
    expect(readdirSync(join(project, 'out')).filter((name) => name.endsWith('kernels.wasm'))).toHaveLength(1)
  })
})

describe('from a git URL', () => {
  let project = ''
  beforeAll(() => {
    project = install('cloned', `git+${pathToFileURL(ROOT)}#${run(ROOT, 'git', 'rev-parse', 'HEAD').trim()}`)
  })

  it('builds itself and runs the library and the app', () => expectToRun(project))

  it('runs the command', () => expectTheCommand(project))
})

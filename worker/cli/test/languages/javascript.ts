import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Transform } from 'sucrase'
import { UnusableSolution } from '../outcome.ts'
import { C_LIKE_INERT, type Language } from './language.ts'

const HARNESS = String.raw`
const { readFileSync } = require('node:fs')
const { createRequire } = require('node:module')
const { inspect } = require('node:util')
const { compileFunction } = require('node:vm')

const [path, marker, exercise] = process.argv.splice(2)
const name = exercise === 'bounded' ? 'gameOfLife' : 'getGeneration'
const write = process.stdout.write.bind(process.stdout)
const send = (message) => new Promise((sent) => write(marker + JSON.stringify(message) + '\n', sent))

function describe(error) {
  const line = /^\d+/.exec(String(error?.stack).split(path + ':')[1] ?? '')
  const text = error instanceof Error ? String(error) : 'It threw ' + inspect(error)
  return text.slice(0, 500) + (line ? ' (line ' + line[0] + ')' : '')
}

function plain(value, depth = 0) {
  if (depth < 3 && Array.isArray(value)) return Array.from(value, (item) => plain(item, depth + 1))
  return Number.isFinite(value) ? value : inspect(value, { breakLength: Infinity, compact: true }).slice(0, 60)
}

// Codewars offers this for printing a board.
globalThis.htmlize = (cells) => cells.map((row) => row.map((cell) => (cell ? '#' : '.')).join('')).join('\n')

function load() {
  const code = readFileSync('solution.js', 'utf8')
  const parameters = ['require', 'module', 'exports']
  // First alone, or a missing brace would be reported on the added line.
  compileFunction(code, parameters, { filename: path })
  const ending = '\n;return typeof ' + name + ' === "function" ? ' + name + ' : module.exports?.' + name
  const module = { exports: {} }
  const solve = compileFunction(code + ending, parameters, { filename: path })(createRequire(path), module, module.exports)
  if (typeof solve !== 'function') throw new ReferenceError('there is no function ' + name + ' at the top level')
  return solve
}

async function main() {
  const words = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number).reverse()
  let solve
  try {
    solve = load()
  } catch (error) {
    return send({ error: describe(error) })
  }
  await send({})
  while (words.length > 0) {
    const [rows, columns, generations] = [words.pop(), words.pop(), words.pop()]
    const board = Array.from({ length: rows }, () => Array.from({ length: columns }, () => words.pop()))
    try {
      const returned = exercise === 'bounded' ? solve(board) : solve(board, generations)
      await send({ board: plain(board), returned: returned == null ? null : plain(returned) })
    } catch (error) {
      await send({ error: describe(error) })
    }
  }
}

main()
`

/** Node 20 cannot strip types itself. Sucrase keeps every line in its place, so errors name the learner's own lines. */
async function toScript(text: string, isTyped: boolean): Promise<string> {
  // Converting a module also makes it strict, which would break a script that leaves out `let`.
  const isModule = /^\s*(?:import\s*[\w{*"']|export\b)/m.test(text.replace(C_LIKE_INERT, '""'))
  const transforms: Transform[] = []
  if (isTyped) transforms.push('typescript')
  if (isModule) transforms.push('imports')
  if (transforms.length === 0) return text
  const { transform } = await import('sucrase')
  try {
    return transform(text, { transforms, disableESTransforms: true }).code
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    throw new UnusableSolution(String(error).replace(/\((\d+):\d+\)$/, '(line $1)'))
  }
}

const languageOf = (name: string, endings: readonly string[], isTyped: boolean): Language => ({
  name,
  endings,
  inert: C_LIKE_INERT,
  signatures: { inPlace: 'function gameOfLife(board)', returning: 'function getGeneration(cells, generations)' },
  async prepare({ path, text }, folder) {
    writeFileSync(join(folder, 'solution.js'), await toScript(text, isTyped))
    writeFileSync(join(folder, 'harness.cjs'), HARNESS)
    return [process.execPath, 'harness.cjs', path]
  },
})

export const javascript = languageOf('JavaScript', ['js', 'mjs', 'cjs'], false)
export const typescript = languageOf('TypeScript', ['ts', 'mts', 'cts'], true)

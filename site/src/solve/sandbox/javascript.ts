/** The worker that runs JavaScript and TypeScript. */

import { parse } from 'acorn'
import { type Transform, transform } from 'sucrase'
import { type Exception, type LastReply, MAX_SNAPSHOT_CELLS, type Program, type Snapshot } from './protocol.ts'
import { type Interpreter, type Print, serve } from './serve.ts'

declare function importScripts(url: string): void
/** The program's top level, which `evaluate` defines. */
declare function solution(module: object, exports: object, require: (name: string) => never): unknown

/** The name of the learner's script in a stack trace. */
let scriptUrl: string | undefined

type Solution = (board: number[][], generations?: number) => unknown

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${JSON.stringify(value.slice(0, 20))}`
  if (typeof value === 'bigint') return `${value}n`
  if (Object(value) !== value) return String(value)
  if (Array.isArray(value)) return 'an array'
  return `an object of type ${Object.prototype.toString.call(value).slice('[object '.length, -1)}`
}

function snapshotOf(board: unknown): Snapshot {
  if (!Array.isArray(board)) return describe(board)
  const isTooLarge =
    board.length > MAX_SNAPSHOT_CELLS ||
    board.reduce((cells, row) => cells + (Array.isArray(row) ? row.length : 0), 0) > MAX_SNAPSHOT_CELLS
  if (isTooLarge) return `an array of more than ${MAX_SNAPSHOT_CELLS.toLocaleString('en')} cells`
  const cellOf = (cell: unknown) => (typeof cell === 'number' && Number.isFinite(cell) ? cell : describe(cell))
  // Unlike `map`, `Array.from` visits holes.
  return Array.from(board, (row) => (Array.isArray(row) ? Array.from(row, cellOf) : describe(row)))
}

/** A value as a console shows it. The depth also ends a cycle. */
function format(value: unknown, depth = 0): string {
  if (typeof value === 'string') return depth === 0 ? value : JSON.stringify(value)
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value)
  if (depth > 3) return '…'
  const inner = (item: unknown): string => format(item, depth + 1)
  if (value instanceof Map) return `Map {${[...value].map((entry) => entry.map(inner).join(' => ')).join(', ')}}`
  if (value instanceof Set) return `Set {${[...value].map(inner).join(', ')}}`
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value as unknown[], inner).join(', ')}]`
  const members = Object.entries(value).map(([key, item]) => `${key}: ${inner(item)}`)
  return `{${members.join(', ')}}`
}

function captureConsole(print: Print): void {
  for (const level of ['log', 'info', 'debug', 'warn', 'error', 'dir'] as const) {
    console[level] = (...values: unknown[]) => print(`${values.map((value) => format(value)).join(' ')}\n`)
  }
  console.table = (rows: unknown) => {
    for (const row of Array.isArray(rows) ? rows : [rows]) console.log(row)
  }
}

function exceptionOf(error: unknown): Exception {
  if (!(error instanceof Error)) return { message: `Thrown: ${format(error, 1)}` }
  // Both parsers give `loc`, and repeat it after the message.
  const { loc, stack = '' } = error as Error & { loc?: { line: number } }
  if (loc) return { message: String(error).replace(/ \(\d+:\d+\)$/, ''), line: loc.line }
  const [, place = ''] = stack.split(`${scriptUrl}:`)
  return { message: String(error), line: Number.parseInt(place, 10) || undefined }
}

function attempt(work: () => LastReply): LastReply {
  try {
    return work()
  } catch (error) {
    return { type: 'exception', exception: exceptionOf(error) }
  }
}

/** Sucrase keeps every line where it was, so the engine's line numbers are the learner's. */
function scriptOf({ code, language }: Program): string {
  const transforms: Transform[] = language === 'typescript' ? ['typescript'] : []
  // This also turns strict mode on, which a plain script on LeetCode or Codewars does not have.
  if (/^\s*(?:export|import)\s/m.test(code)) transforms.push('imports')
  const script = transform(code, { transforms, disableESTransforms: true, preserveDynamicImport: true }).code
  // Sucrase passes some faults, such as a name declared twice, and an engine would report those without a line.
  parse(script, { ecmaVersion: 'latest' })
  return script
}

function refuseImport(name: string): never {
  throw new Error(`"${name}" cannot be imported. A solution is one file.`)
}

/** Runs the program's top level, and returns what it calls `name`. */
function evaluate(program: Program, name: string): unknown {
  const found = `typeof ${name} === 'undefined' ? undefined : ${name}`
  const source = `self.solution = function (module, exports, require) {${scriptOf(program)}\n;return ${found}}`
  // WebKit gives no lines for code that `eval` runs, so the program is loaded as a script.
  scriptUrl = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))
  importScripts(scriptUrl)
  const module = { exports: {} as Record<string, unknown> }
  const declared = solution(module, module.exports, refuseImport)
  return declared ?? module.exports[name]
}

serve((print): Interpreter => {
  captureConsole(print)
  let solve: Solution
  let isInPlace: boolean
  return {
    load: (program) =>
      attempt(() => {
        isInPlace = program.isInPlace
        const name = isInPlace ? 'gameOfLife' : 'getGeneration'
        const found = evaluate(program, name)
        if (typeof found !== 'function') {
          return { type: 'exception', exception: { message: `There is no function named ${name}, which Run calls.` } }
        }
        solve = found as Solution
        return { type: 'ready' }
      }),
    call: (board, generations) =>
      attempt(() => {
        const argument = board.map((row) => [...row])
        const returned = isInPlace ? solve(argument) : solve(argument, generations)
        const answer = returned === undefined || returned === null ? null : snapshotOf(returned)
        return { type: 'returned', returned: answer, board: snapshotOf(argument) }
      }),
  }
})

/** The command as it is shipped: bundled, and run by the Node that started npm, in a folder of its own. */

import { spawn, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { afterAll, beforeAll, beforeEach } from 'vitest'
import { buildCommand } from '../../scripts/build-command.ts'

const node = process.env.npm_node_execpath ?? process.execPath
const scratch = mkdtempSync(join(tmpdir(), 'edgelife-cli-'))
const env = { ...process.env, PATH: [scratch, dirname(node), process.env.PATH].join(delimiter) }
let cwd = ''

beforeAll(async () => {
  writeFileSync(join(scratch, 'package.json'), '{ "type": "module" }')
  await buildCommand(join(scratch, 'edgelife'))
})
beforeEach(() => {
  cwd = mkdtempSync(join(scratch, 'run-'))
})
afterAll(() => rmSync(scratch, { recursive: true }))

/** Runs a line of bash, in which `edgelife` is a command. */
export function shell(line) {
  const { status, stdout, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', line], { cwd, env, maxBuffer: 2 ** 26 })
  return { status, bytes: new Uint8Array(stdout), stdout: String(stdout), stderr: String(stderr) }
}

export const start = (command, ...args) => spawn(command, args, { cwd, env })

export const files = () => readdirSync(cwd).sort()
export const read = (name) => new Uint8Array(readFileSync(join(cwd, name)))
export const readText = (name) => readFileSync(join(cwd, name), 'utf8')
export const write = (name, contents) => writeFileSync(join(cwd, name), contents)
export const makeFolder = (name) => mkdirSync(join(cwd, name))

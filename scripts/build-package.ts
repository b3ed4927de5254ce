/**
 * Builds what the npm package holds: the kernels, the command, and worker/ as ES modules with types in build/package.
 * npm runs this on `pack` and on an install from git, under the installer's own Node, which may be 20.
 */

import './build-kernels.ts'
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { buildCommand } from './build-command.ts'

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc')

await buildCommand(join(import.meta.dirname, '../build/edgelife.js'))

rmSync(join(import.meta.dirname, '../build/package'), { recursive: true, force: true })
// npm prints a package's name on standard output, so the compiler talks on standard error.
execFileSync(process.execPath, [tsc, '--project', join(import.meta.dirname, 'tsconfig.package.json')], {
  stdio: ['ignore', 2, 2],
})

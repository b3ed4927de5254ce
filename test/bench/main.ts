/**
 * `npm run bench [-- PART ...] [--rounds N]`: times the local Worker over HTTP, beside bgolly where that has a
 * meaning, and the library in this process. A run of every part also writes the figures that the site shows, whether
 * or not they meet their targets. It exits with 1 if one does not. Run it on an idle machine.
 */

import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { samplePath } from '../support/samples.ts'
import { startServer } from '../support/server.ts'
import { awkwardCounts, budgetUnits, gliderOnTorus, smallRequest } from './alone.ts'
import { analysisFigures } from './analysis.ts'
import {
  FRAMES,
  MORE_PATTERNS,
  PATTERNS,
  RULES,
  raceDense,
  raceFrames,
  raceReading,
  raceRow,
  STATES,
} from './beside-golly.ts'
import { censusFigures } from './census.ts'
import { soupFile } from './inputs.ts'
import { libraryRows } from './library.ts'
import { targetsOf } from './targets.ts'
import { geometricMean } from './timing.ts'

const { values: options, positionals: asked } = parseArgs({
  options: { rounds: { type: 'string', default: '7' } },
  allowPositionals: true,
})
if (!/^[1-9]\d*$/.test(options.rounds)) throw new Error(`--rounds is ${options.rounds}. Give a whole number from 1.`)

const ROUNDS = Number(options.rounds)
const FIGURES = join(import.meta.dirname, '../../site/src/data/benchmark.json')

const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`
const times = (ratio) => `${ratio.toFixed(2)} times`
const spread = ({ ms: median, leastMs, mostMs }) =>
  `${ms(median)} (${leastMs.toFixed(0)} to ${mostMs.toFixed(0)})`.padEnd(26)

function printRace(row) {
  const title = `${row.name} at ${row.generations ?? `${row.count} x ${row.step}`}`.padEnd(42)
  console.log(`${title}${spread(row.edgelife)}${row.algorithm.padEnd(10)}${spread(row.golly)}${times(row.ratio)}`)
  return row
}

async function raceAll(server, table, race = raceRow) {
  const rows = []
  for (const row of table) rows.push(printRace(await race(server, ROUNDS, row)))
  return rows
}

function withMean(rows) {
  const mean = geometricMean(rows.map(({ ratio }) => ratio))
  console.log(`Geometric mean: ${times(mean)} bgolly's speed`)
  return { rows, geometricMean: mean }
}

const PARTS = {
  patterns: async (server) => withMean(await raceAll(server, PATTERNS)),

  more: async (server) => withMean(await raceAll(server, MORE_PATTERNS)),

  frames: async (server) => withMean(await raceAll(server, FRAMES, raceFrames)),

  states: async (server) => withMean(await raceAll(server, STATES)),

  async sparse(server) {
    const row = await gliderOnTorus(server, ROUNDS)
    console.log(`A glider on T${row.side},${row.side} for ${row.generations} generations: ${ms(row.ms)}`)
    return row
  },

  rules: (server) => raceAll(server, RULES),

  async dense(server) {
    const row = printRace(await raceDense(server, ROUNDS))
    console.log(
      `Engine time: ${ms(row.engine.edgelifeMs)} against ${ms(row.engine.gollyMs)}, ${times(row.engine.ratio)}`,
    )
    return row
  },

  async reading(server) {
    const [small, large] = (await raceReading(server, ROUNDS)).map(printRace)
    console.log(
      `${times(large.bytes / small.bytes)} the bytes take ${times(large.edgelife.ms / small.edgelife.ms)} as long`,
    )
    return [small, large]
  },

  async counts(server) {
    const rows = await awkwardCounts(server, ROUNDS)
    for (const row of rows)
      console.log(`${row.name}: 10^9 in ${ms(row.awkwardMs)}, 2^30 in ${ms(row.roundMs)}, ${times(row.ratio)}`)
    return rows
  },

  async small(server) {
    const row = await smallRequest(server)
    console.log(`A glider in ${ms(row.gliderMs)}, /v1/limits in ${ms(row.limitsMs)}, ${times(row.ratio)}`)
    return row
  },

  async analysis(server) {
    const row = await analysisFigures(server, ROUNDS)
    console.log(`Acorn in ${ms(row.acornMs)}; ${row.decided} of ${row.soups} soups decided, in ${ms(row.soupMs)} each`)
    return row
  },

  async census(server) {
    const row = await censusFigures(server, ROUNDS)
    console.log(`${row.soups} soups in ${spread(row).trim()}: ${row.soupsPerSecond} a second`)
    return row
  },

  async budget(server) {
    const rows = await budgetUnits(server, [
      // No dense row is Conway's: even on a torus of 4096 x 4096, its soup settles within the budget.
      ['dense, B34/S34', soupFile(256, 'B34/S34'), { edges: 'wrap' }],
      ['dense, B2/S3-a', soupFile(256, 'B2/S3-a'), { edges: 'wrap' }],
      ['tiles, B34/S34', soupFile(256, 'B34/S34'), {}],
      ['tiles, B2/S3-a', soupFile(256, 'B2/S3-a'), {}],
      ['HashLife, unlimited-novelty.mc', samplePath('HashLife/unlimited-novelty.mc'), {}],
      ['HashLife, twinprimes.rle', samplePath('Life/Miscellaneous/twinprimes.rle'), {}],
    ])
    for (const row of rows) console.log(`${row.name}: spent in ${ms(row.ms)}, ${row.nsPerUnit.toFixed(2)} ns a unit`)
    return rows
  },

  // Last, since it holds the event loop for so long that the server's idle connection closes unnoticed.
  async library() {
    const rows = await libraryRows(ROUNDS)
    for (const row of rows) console.log(`${row.name}: ${ms(row.ms)} against ${ms(row.plainMs)}, ${times(row.ratio)}`)
    return rows
  },
}

const unknown = asked.find((part) => !Object.hasOwn(PARTS, part))
if (unknown) throw new Error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`)

const figures = {
  hardware: `${cpus()[0].model}, ${availableParallelism()} cores`,
  gollyVersion: execFileSync('dpkg-query', ['-W', 'golly'], { encoding: 'utf8' }).split(/\s/)[1],
  rounds: ROUNDS,
}
console.log(`${figures.hardware}; Golly ${figures.gollyVersion}; medians of ${ROUNDS} rounds, Edgelife first`)
const server = await startServer()
try {
  for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
    console.log(`\n${part}`)
    figures[part] = await PARTS[part](server)
  }
} finally {
  await server.stop()
}
if (asked.length === 0) {
  const rounded = (_, value) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value
  mkdirSync(dirname(FIGURES), { recursive: true })
  writeFileSync(FIGURES, `${JSON.stringify(figures, rounded, 2)}\n`)
}

console.log('\ntargets')
for (const { name, least, ratio, isMet } of targetsOf(figures)) {
  console.log(`${isMet ? 'met  ' : 'SHORT'} ${name}: ${times(ratio)}, for a target of ${least}`)
  if (!isMet) process.exitCode = 1
}

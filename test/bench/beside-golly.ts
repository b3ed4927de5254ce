/** The comparisons with bgolly. Every one also compares populations, and a difference ends the benchmark. */

import assert from 'node:assert/strict'
import { readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { RULES_FOLDER, samplePath } from '../support/samples.ts'
import { soupFile } from './inputs.ts'
import { inTurn, timeEvolve, timeFrames, timeGolly } from './timing.ts'

const soup = (side, rule) => ({
  name: `${side} x ${side} soup${rule ? `, ${rule}` : ''}`,
  path: () => soupFile(side, rule),
})
/** `table` names the .rule file that is sent after the pattern. */
const sample = (name, table) => ({ name: basename(name), path: () => samplePath(name), table })

/** Each with the exponent of its generation count, and the faster of Golly's algorithms for it. */
export const PATTERNS = [
  [soup(1024), 13, 'QuickLife'],
  [soup(256), 30, 'HashLife'],
  [sample('Life/Methuselahs/lidka-predecessor.rle'), 15, 'QuickLife'],
  [sample('Life/Methuselahs/ark1.rle'), 20, 'HashLife'],
  [sample('Life/Puffers/puffer-train.rle'), 16, 'HashLife'],
  [sample('Life/Miscellaneous/twinprimes.rle'), 17, 'HashLife'],
  [sample('Life/Signal-Circuitry/Turing-Machine-3-state.rle'), 24, 'HashLife'],
  [sample('HashLife/metacatacryst.mc'), 26, 'HashLife'],
  [sample('HashLife/metapixel-galaxy.mc.gz'), 20, 'HashLife'],
  [sample('HashLife/gotts-dots.mc'), 30, 'HashLife'],
  [sample('HashLife/mosquito5.mc'), 30, 'HashLife'],
  [sample('HashLife/unlimited-novelty.mc'), 17, 'HashLife'],
]

/** More of Golly's puffers, breeders and metapixels, to show what the engines do beyond the table above. */
export const MORE_PATTERNS = [
  [sample('Life/Puffers/line-puffer-unstable.rle'), 13, 'QuickLife'],
  [sample('Life/Puffers/puffer-2c5.rle'), 16, 'HashLife'],
  [sample('Life/Breeders/pi-blink-breeder1.rle'), 18, 'HashLife'],
  [sample('Life/Breeders/p90-rake-factory.rle'), 24, 'HashLife'],
  [sample('HashLife/metapixel-p216-gun.mc.gz'), 16, 'HashLife'],
  [sample('HashLife/metapixel-parity64.mc.gz'), 16, 'HashLife'],
]

/** Each with its step, its count of frames, and Golly's algorithm. */
export const FRAMES = [
  [sample('Life/Breeders/breeder.lif'), 1000, 100, 'HashLife'],
  [sample('Life/Breeders/breeder.lif'), 1024, 500, 'HashLife'],
  [sample('Life/Puffers/puffer-train.rle'), 1, 5000, 'QuickLife'],
  [soup(512), 1, 2000, 'QuickLife'],
  [sample('Life/Miscellaneous/twinprimes.rle'), 120, 200, 'HashLife'],
]

export const RULES = [
  [soup(1024, 'B36/S23'), 12, 'QuickLife'],
  [soup(1024, 'B3/S23-a4i'), 12, 'QuickLife'],
]

export const STATES = [
  [{ ...soup(256, '/2/3'), name: "256 x 256 soup, Brian's Brain" }, 8, 'Generations'],
  [{ ...soup(256, '345/2/4'), name: '256 x 256 soup, Star Wars' }, 8, 'Generations'],
  [{ ...soup(512, 'R5,C0,M1,S34..58,B34..45,NM'), name: '512 x 512 soup, Bosco' }, 8, 'Larger than Life'],
  [{ ...soup(256, 'R7,C0,M1,S100..200,B75..170,NM'), name: '256 x 256 soup, Waffle' }, 7, 'Larger than Life'],
  [sample('WireWorld/primes.mc'), 18, 'RuleLoader'],
  [sample('Loops/Langtons-Loops.rle', 'Langtons-Loops'), 14, 'RuleLoader'],
  [sample('Loops/Evoloop.rle', 'Evoloop'), 12, 'RuleLoader'],
  [sample('Self-Rep/Devore/Devore-rep.rle', 'Devore'), 18, 'RuleLoader'],
]

const timesOf = ({ ms, leastMs, mostMs }) => ({ ms, leastMs, mostMs })

async function race(server, rounds, name, path, algorithm, generations, table) {
  const after = table ? [Buffer.from('\n'), readFileSync(`${RULES_FOLDER}${table}.rule`)] : []
  const body = Buffer.concat([readFileSync(path), ...after])
  const [ours, golly] = await inTurn(rounds, [
    () => timeEvolve(server, body, { generations }),
    () => timeGolly(path, algorithm, generations),
  ])
  assert.equal(ours.population, golly.population, `The populations of ${name} differ`)
  const population = String(ours.population)
  return { name, algorithm, population, edgelife: timesOf(ours), golly: timesOf(golly), ratio: golly.ms / ours.ms }
}

export async function raceRow(server, rounds, [{ name, path, table }, exponent, algorithm]) {
  return {
    generations: `2^${exponent}`,
    ...(await race(server, rounds, name, path(), algorithm, 2n ** BigInt(exponent), table)),
  }
}

/** Edgelife gives each frame's bounds too, which bgolly does not. */
export async function raceFrames(server, rounds, [{ name, path }, step, count, algorithm]) {
  const file = path()
  const body = readFileSync(file)
  const [ours, golly] = await inTurn(rounds, [
    () => timeFrames(server, body, step, count),
    () => timeGolly(file, algorithm, BigInt(step * (count - 1)), BigInt(step)),
  ])
  assert.deepEqual(ours.populations, golly.populations, `The populations of the frames of ${name} differ`)
  return { name, step, count, algorithm, edgelife: timesOf(ours), golly: timesOf(golly), ratio: golly.ms / ours.ms }
}

/** Ours runs on a torus and Golly's unbounded, where each is fastest. Engine time leaves out generation 0's. */
export async function raceDense(server, rounds) {
  const [side, generations] = [2048, 1000n]
  const path = soupFile(side)
  const body = readFileSync(path)
  const [ours, oursReading, golly, gollyReading] = await inTurn(rounds, [
    () => timeEvolve(server, body, { generations, edges: 'wrap' }),
    () => timeEvolve(server, body, { generations: 0, edges: 'wrap' }),
    () => timeGolly(path, 'QuickLife', generations),
    () => timeGolly(path, 'QuickLife', 0n),
  ])
  const onTorus = await timeGolly(soupFile(side, `B3/S23:T${side},${side}`), 'QuickLife', generations)
  assert.equal(ours.population, onTorus.population, 'The populations on the torus differ')
  const [engineMs, gollyEngineMs] = [ours.ms - oursReading.ms, golly.ms - gollyReading.ms]
  return {
    name: `${side} x ${side} soup`,
    generations: String(generations),
    algorithm: 'QuickLife',
    edgelife: timesOf(ours),
    golly: timesOf(golly),
    ratio: golly.ms / ours.ms,
    engine: { edgelifeMs: engineMs, gollyMs: gollyEngineMs, ratio: gollyEngineMs / engineMs },
  }
}

/** Soups whose RLE is just under the body limit, and a tenth of that. */
export async function raceReading(server, rounds) {
  const rows = []
  for (const side of [1470, 4650]) {
    const path = soupFile(side)
    const row = await race(server, rounds, `${side} x ${side} soup`, path, 'QuickLife', 0n)
    rows.push({ generations: '0', bytes: statSync(path).size, ...row })
  }
  return rows
}

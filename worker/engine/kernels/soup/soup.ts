/**
 * Runs a soup on tiles until its population seems to repeat. That proves nothing: it tells the caller when a proof is
 * worth trying.
 *
 * The population is sampled every SAMPLE_GAP generations, and the last four samples are kept in one word, 16 bits of
 * each. Four equal samples mean a period that divides the gap. Any other period brings the same word back, which
 * Brent's method notices.
 */

import { Block } from '../block/block'
import { Fuel } from '../machine'
import { GLIDER_CELLS } from '../tiles/glider'
import { readTile, readWork } from '../tiles/tile-cells'
import { FIRST_TILE, TILE_BYTES, Tiles } from '../tiles/tile-map'
import { tilesAdvance, tilesAreFull, tilesHaveSettled, tilesOpen } from '../tiles/tiles'
import { forgetGliders, gliderCount, moveGliders, takeGliders } from './gliders'
import { SAMPLE_GAP, survey } from './survey'

/** Why `soupAdvance` stopped. */
const OUT_OF_FUEL: i32 = 0
const REPEATS: i32 = 1
const TOO_LARGE: i32 = 2
const TOO_OLD: i32 = 3
const GLIDER_CAUGHT: i32 = 4

/** Before this age no glider has a lead. */
const FIRST_ESCAPE: i32 = 120

const WORK_PER_SAMPLE: i32 = 40
const WORK_PER_COUNTED_TILE: i32 = 12

let age: i32 = 0
let population: i32 = 0
let samples: u64 = 0
let landmark: u64 = 0
let takesGliders: bool = false

/** Takes a sample, and says whether the population seems to repeat. */
function sample(): bool {
  Fuel.left -= WORK_PER_SAMPLE
  population = survey() + gliderCount() * GLIDER_CELLS
  samples = (samples << 16) | <u64>(population & 0xffff)
  const repeats = samples === rotl<u64>(samples, 16) || samples === landmark
  if (popcnt(age / SAMPLE_GAP) === 1) landmark = samples
  return repeats || tilesHaveSettled()
}

/** Starts an empty plane, for `tilesAddLeaf` to fill. It uses no memory past the address `end`. */
export function soupOpen(end: u32, mayTakeGliders: bool): void {
  tilesOpen(end)
  forgetGliders()
  age = population = 0
  samples = landmark = 0
  takesGliders = mayTakeGliders
}

/** Advances, and returns why it stopped. It says that the population repeats only from the age `earliest` on. */
export function soupAdvance(earliest: i32, lastAge: i32, mostCells: i32): i32 {
  while (Fuel.left > 0) {
    age += tilesAdvance(SAMPLE_GAP - (age % SAMPLE_GAP))
    if (tilesAreFull()) return TOO_LARGE
    if (age % SAMPLE_GAP !== 0) continue
    const repeats = sample()
    if (!moveGliders()) return GLIDER_CAUGHT
    if (population > mostCells) return TOO_LARGE
    if (age > lastAge) return TOO_OLD
    if (repeats && age >= earliest) return REPEATS
    if (takesGliders && age >= FIRST_ESCAPE) takeGliders()
  }
  return OUT_OF_FUEL
}

/** Advances one generation, which must not be that of a sample. Returns the population, or -1 if it could not. */
export function soupStep(): i32 {
  if (tilesAdvance(1) === 0) return -1
  age++
  let cells: u32 = gliderCount() * GLIDER_CELLS
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
    readTile(tile)
    cells += Block.population()
  }
  Fuel.left -= Tiles.count() * (readWork() + WORK_PER_COUNTED_TILE)
  return cells
}

export function soupAge(): i32 {
  return age
}

/** At the last sample. */
export function soupPopulation(): i32 {
  return population
}

/**
 * The engine for any family of rule on any grid: tiles of bytes, in which only the cells near a change are computed.
 *
 * A generation has two parts. First each awake tile's box is gathered into the halo and stepped into a spare square, which
 * is kept if anything changed. That part can stop and go on at any point. Then all the changes are merged into the tiles
 * at once, and wake the cells around them. So whenever a call returns, the tiles hold one whole generation.
 *
 * Where most of each tile is changing, and the rule and the grid allow it, the same two parts take several generations at
 * once: a pass (bit-planes.ts).
 */

import { SEAM_BYTES, SEAMS } from '../finite/seams'
import { Fuel } from '../machine'
import { openBitPlanes, PASS_REACH, passBitPlanes } from './bit-planes'
import { Box } from './box'
import { Decay } from './decay'
import { stepDecisionTree } from './decision-tree'
import { openGenerations, stepGenerations } from './generations'
import { copyRows, Grid, gather, openHalo, wake, wakeAround } from './grid'
import { stepLargerThanLife } from './larger-than-life'
import { differences, populationOf } from './measure'
import {
  AWAKE,
  CELLS,
  CHANGED,
  clearHeap,
  freeSquare,
  LIVE,
  makeWritable,
  NEXT_AWAKE,
  NEXT_CELLS,
  NEXT_CHANGED,
  NEXT_MADE,
  NONE,
  openTiles,
  POPULATION,
  removeTile,
  STALE,
  Tiles,
  takeSquare,
  X,
} from './tile-map'

/** The families of rule. */
const GENERATIONS: i32 = 0
const LARGER_THAN_LIFE: i32 = 1

const WORK_PER_VISIT: i32 = 60
const WORK_PER_GENERATION: i32 = 20

/** A shorter pass costs more than its generations would one by one. */
const SHORTEST_PASS: i32 = 4
/** So does any pass, unless the box that a generation changes in a tile has this many cells on average. */
const BUSY_CELLS: i32 = 1500

let family: i32 = GENERATIONS
let firstChanged: u32 = NONE
/** The square that the first awake tile is being stepped into, once its halo has been gathered. */
let spare: u32 = NONE

let mayPass: bool = false
/** Whether cells were woken far enough from the last changes for a pass. */
let isReadyToPass: bool = false
/** The generations that the tiles are being stepped by. 0 until the first is visited. */
let stride: i32 = 0
/** Over the tiles visited so far, how far their latest changes exceed BUSY_CELLS. */
let busyness: i32 = 0

/** False if the fuel ran out first. */
function step(to: u32, width: i32, height: i32): bool {
  if (family === LARGER_THAN_LIFE) return stepLargerThanLife(to, width, height)
  if (family === GENERATIONS) stepGenerations(to, width, height)
  else stepDecisionTree(to, width, height)
  return true
}

/** An aligned box may reach past the grid's right edge, where nothing may live. */
function clearPastEdge(tile: u32, box: v128): void {
  const inside = Grid.width - load<i32>(tile, X) - (Box.right(box) - 16)
  if (Grid.width === 0 || inside >= 16) return
  const isInside = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(<i8>inside))
  for (let y = Box.top(box); y < Box.bottom(box); y++) {
    const at = spare + Tiles.offsetOf(Box.right(box) - 16, y)
    v128.store(at, v128.and(v128.load(at), isInside))
  }
}

/** Steps the first awake tile and takes it off that list, unless the fuel or the room runs out first. */
function visit(): void {
  const tile = Grid.firstAwake
  const box = Box.aligned(v128.load(tile, AWAKE))
  if (spare === NONE) {
    spare = takeSquare()
    Grid.isFull = spare === NONE
    if (Grid.isFull) return
    gather(Tiles.placed(tile, box), stride > 1 ? PASS_REACH : Grid.range)
  }
  const corner = spare + Tiles.offsetOf(Box.left(box), Box.top(box))
  let latest = Box.none()
  if (stride > 1) latest = passBitPlanes(corner, box, stride)
  else if (!step(corner, Box.width(box), Box.height(box))) return
  clearPastEdge(tile, box)
  // An oscillator may end a pass as it began it, and must stay awake.
  const changed = Box.around(latest, differences(spare, load<u32>(tile, CELLS), box))
  if (stride === 1) latest = changed
  if (!Box.isEmpty(latest)) busyness += Box.width(latest) * Box.height(latest) - BUSY_CELLS
  Grid.firstAwake = load<u32>(tile, NEXT_AWAKE)
  v128.store(tile, Box.none(), AWAKE)
  if (Box.isEmpty(changed)) {
    freeSquare(spare)
    if (populationOf(tile) === 0) removeTile(tile)
  } else {
    Grid.isFull = !makeWritable(tile)
    v128.store(tile, changed, CHANGED)
    store<u32>(tile, spare, NEXT_CELLS)
    store<u32>(tile, firstChanged, NEXT_CHANGED)
    firstChanged = tile
  }
  spare = NONE
  Fuel.left -= WORK_PER_VISIT
}

function copyBox(from: u32, to: u32, box: v128): void {
  const corner = Tiles.offsetOf(Box.left(box), Box.top(box))
  if (!Box.isEmpty(box)) copyRows(from + corner, to + corner, Tiles.side, Box.width(box), Box.height(box))
}

/** The square that has `next` in an aligned box and `old` around it. It copies the smaller part, and frees the other square. */
function merge(old: u32, next: u32, box: v128): u32 {
  const side = Tiles.side
  if (Box.width(box) * Box.height(box) * 2 <= side * side) {
    copyBox(next, old, box)
    freeSquare(next)
    return old
  }
  copyBox(old, next, Box.of(0, 0, side, Box.top(box)))
  copyBox(old, next, Box.of(0, Box.top(box), Box.left(box), Box.bottom(box)))
  copyBox(old, next, Box.of(Box.right(box), Box.top(box), side, Box.bottom(box)))
  copyBox(old, next, Box.of(0, Box.bottom(box), side, side))
  freeSquare(old)
  return next
}

function applyChanges(reach: i32): void {
  for (let tile = firstChanged; tile !== NONE; tile = load<u32>(tile, NEXT_CHANGED)) {
    const changed = v128.load(tile, CHANGED)
    store<u32>(tile, merge(load<u32>(tile, CELLS), load<u32>(tile, NEXT_CELLS), Box.aligned(changed)), CELLS)
    store<i32>(tile, STALE, POPULATION)
    wakeAround(Tiles.placed(tile, changed), reach)
  }
  firstChanged = NONE
  Fuel.left -= WORK_PER_GENERATION
}

/** Forgets a pass that is under way. It has let tiles sleep that may change sooner, so all that is alive is woken. */
function abandonPass(): void {
  for (let tile = firstChanged; tile !== NONE; tile = load<u32>(tile, NEXT_CHANGED)) {
    freeSquare(load<u32>(tile, NEXT_CELLS))
    wake(Tiles.placed(tile, v128.load(tile, CHANGED)))
  }
  for (let tile = Tiles.firstMade; tile !== NONE; tile = load<u32>(tile, NEXT_MADE)) {
    if (populationOf(tile) > 0) wakeAround(Tiles.placed(tile, v128.load(tile, LIVE)), Grid.range)
  }
  firstChanged = NONE
  isReadyToPass = false
  stride = 0
}

/**
 * Starts an empty infinite plane that uses no memory past the address `end`. A Generations rule is the one in RULE_TABLE;
 * the other families then get their data. False if there is no room.
 */
export function byteTilesOpen(end: u32, ruleFamily: i32, states: i32, range: i32, side: i32): bool {
  family = ruleFamily
  firstChanged = NONE
  spare = NONE
  Decay.states = states
  Grid.range = range
  Grid.firstAwake = NONE
  Grid.isFull = false
  isReadyToPass = false
  stride = 0
  clearHeap(end)
  if (family === GENERATIONS) openGenerations()
  mayPass = family === GENERATIONS && openBitPlanes(side)
  byteTilesSetGrid(0, 0, false, 0)
  return openHalo(side, mayPass ? PASS_REACH : range) && openTiles(side)
}

/** Before any cell is added. The seams are in SEAMS. */
export function byteTilesSetGrid(width: i32, height: i32, wraps: bool, seamCount: u32): void {
  Grid.width = width
  Grid.height = height
  Grid.wraps = wraps
  Grid.seamsEnd = SEAMS + seamCount * SEAM_BYTES
  // In a pass the margin is stepped too, so it must be made of the grid's own cells.
  mayPass = mayPass && (wraps || (width | height) === 0)
}

/** For a finite grid whose empty space comes alive. */
export function byteTilesWakeAll(): void {
  wake(Box.of(0, 0, Grid.width, Grid.height))
}

/** Advances until done, out of fuel, full or settled. Returns how many generations that was. */
export function byteTilesAdvance(generations: i32): i32 {
  if (stride > generations) abandonPass()
  let done = 0
  while (done < generations && Fuel.left > 0 && !Grid.isFull && Grid.firstAwake !== NONE) {
    if (stride === 0) {
      stride = isReadyToPass && generations - done >= SHORTEST_PASS ? min(generations - done, PASS_REACH) : 1
      busyness = 0
    }
    visit()
    if (Grid.firstAwake !== NONE || Grid.isFull) continue
    isReadyToPass = mayPass && busyness > 0 && generations >= SHORTEST_PASS
    applyChanges(isReadyToPass ? PASS_REACH : Grid.range)
    done += stride
    stride = 0
  }
  return done
}

/** Whether no cell will ever change again. */
export function byteTilesHaveSettled(): bool {
  return Grid.firstAwake === NONE && !Grid.isFull
}

export function byteTilesAreFull(): bool {
  return Grid.isFull
}

/** Each change that the editor can make, from one pattern file to another. All work on the tree, at any population. */

import {
  difference,
  familyOf,
  type Pattern,
  type Rule,
  readUniverse,
  sameCells,
  toText,
  type Universe,
  union,
} from 'edgelife'
import type { Edges } from '../../../../worker/api-types.ts'
import { type Box, type Cell, contains, extentOf, grouped } from '../../player/geometry.ts'
import {
  ANY_STATES,
  BLANK,
  cellsIn,
  fileOf,
  Refusal,
  restated,
  type Size,
  type Turn,
  turned,
  withStates,
} from './cells.ts'

export interface WorldFields {
  readonly rule?: string
  /** Instead of `rule`. */
  readonly ruleFile?: string
  readonly grid?: string
  readonly edges?: Edges
  readonly width?: number
  readonly height?: number
}

export type Edit =
  | { readonly type: 'stroke'; readonly cells: readonly Cell[]; readonly state: number }
  | { readonly type: 'erase'; readonly box: Box }
  | { readonly type: 'fill'; readonly box: Box; readonly density: number; readonly state: number }
  /** `cells` is a piece's file. Its dead cells erase nothing. */
  | { readonly type: 'put'; readonly cells: string; readonly to: Cell }
  | { readonly type: 'move'; readonly box: Box; readonly to: Cell; readonly turn?: Turn }
  | { readonly type: 'world'; readonly fields: WorldFields }
  /** A new pattern at generation 0, under the same rule and grid: empty, or with a random soup. */
  | { readonly type: 'restart'; readonly soup?: { readonly box: Box; readonly density: number } }

export interface Edited {
  readonly pattern: string
  /** What became of the cells in states that a new rule lacks. */
  readonly loss?: string
}

/** The library's limit on a soup. */
const MAX_FILL_SIDE = 4096n

const sizeText = ({ width, height }: Size): string => `${grouped(width)} × ${grouped(height)}`
const joined = (a: Pattern, b: Pattern): Pattern => union(withStates(a), withStates(b)).pattern
const without = (a: Pattern, b: Pattern): Pattern => difference(withStates(a), withStates(b)).pattern

/** An infinite side is 0. */
const sidesOf = ({ grid }: Universe): { width: number; height: number } =>
  grid.topology === 'infinite' ? { width: 0, height: 0 } : grid

function gridText(universe: Universe): string {
  const { width, height } = sidesOf(universe)
  return [width, height].map((side) => (side ? grouped(side) : '∞')).join(' × ')
}

const isHistory = (rule: Rule): boolean => rule.states === 7 && rule.name.endsWith('History')

/** In most rules only state 1 is alive. A table says no such thing, so its soups have every state. */
const soupStatesOf = (rule: Rule): number[] =>
  familyOf(rule) === 'rule-table' && !isHistory(rule) ? Array.from({ length: rule.states - 1 }, (_, i) => i + 1) : [1]

/** Each live cell takes one of `states`. */
function soupIn(box: Box, density: number, states: readonly number[]): Pattern {
  if (box.width > MAX_FILL_SIDE || box.height > MAX_FILL_SIDE) {
    throw new Refusal(
      `The selection is ${sizeText(box)}. Select at most ${grouped(MAX_FILL_SIDE)} cells a side to fill.`,
    )
  }
  const soupSize = { width: Number(box.width), height: Number(box.height) }
  if (states.some((state) => state > 1)) {
    const randomState = (): number => (Math.random() < density ? states[Math.floor(Math.random() * states.length)] : 0)
    const board = new Uint8Array(soupSize.width * soupSize.height).map(randomState)
    return readUniverse({ board, ...soupSize, rule: ANY_STATES }).pattern.translate(box.x, box.y)
  }
  return readUniverse({ soup: String(Math.random()), soupSize, density }).pattern.translate(box.x, box.y)
}

/** The rule and grid that the fields ask for. What they leave open stays. */
function settingFor(universe: Universe, fields: WorldFields): Pick<Universe, 'rule' | 'grid'> {
  const { ruleFile, rule } = fields
  if (ruleFile !== undefined) return { rule: readUniverse({ points: [], ruleFile }).rule, grid: universe.grid }
  const history = rule === undefined ? undefined : /history\s*(:|$)/i.test(rule)
  const pattern = toText({ ...universe, pattern: BLANK.pattern }, 'rle')
  const read = readUniverse({ pattern, ...fields, history })
  return { rule: read.rule, grid: read.grid }
}

/** Cells in states that the new rule lacks are erased, but for History's odd states, which are alive. */
function underRule({ pattern, rule }: Universe, { states }: Rule): Pattern {
  if (states >= rule.states) return pattern
  return restated(pattern, (state) => (state < states ? state : isHistory(rule) ? state % 2 : 0))
}

/** Along each finite side, the cells stay where they are if it was finite and still holds them, or else are centred. */
function inWorld(universe: Universe, fields: WorldFields): Universe {
  const setting = settingFor(universe, fields)
  const pattern = underRule(universe, setting.rule)
  const changed = { ...universe, ...setting, pattern }
  const { bounds } = pattern
  if (!bounds) return changed
  const [old, box] = [sidesOf(universe), extentOf(sidesOf(changed), bounds)]
  const { width, height } = sidesOf(changed)
  if ((old.width || !width) && (old.height || !height) && contains(box, bounds)) return changed
  if (bounds.width > box.width || bounds.height > box.height) {
    const fault = `The live cells span ${sizeText(bounds)}, so they do not fit a grid of ${gridText(changed)}.`
    throw new Refusal(`${fault} Choose a larger one, or erase some first.`)
  }
  const [x, y] = [box.x + (box.width - bounds.width) / 2n, box.y + (box.height - bounds.height) / 2n]
  return { ...changed, pattern: pattern.translate(x - bounds.x, y - bounds.y) }
}

/** A stroke can be made while a change to a rule with fewer states is on its way. */
const stateUnder = ({ states }: Rule, state: number): number => (state < states ? state : 1)

function pieceUnder({ name, states }: Rule, cells: string): Pattern {
  const { pattern } = readUniverse({ pattern: cells })
  if (restated(pattern, (state) => (state < states ? state : 0)).population === pattern.population) return pattern
  const fault = `These cells have more states than the ${states} of ${name}.`
  throw new Refusal(`${fault} Open them instead, or change the rule first.`)
}

function applied(universe: Universe, edit: Edit): Universe {
  const { pattern, rule } = universe
  const withCells = (cells: Pattern): Universe => ({ ...universe, pattern: cells })
  switch (edit.type) {
    case 'stroke': {
      const points = edit.cells.map(({ x, y }) => [x, y, stateUnder(rule, edit.state || 1)])
      return withCells((edit.state ? joined : without)(pattern, readUniverse({ points, rule: ANY_STATES }).pattern))
    }
    case 'erase':
      return withCells(without(pattern, cellsIn(pattern, edit.box)))
    case 'fill': {
      const soup = soupIn(edit.box, edit.density, [stateUnder(rule, edit.state)])
      return withCells(joined(without(pattern, cellsIn(pattern, edit.box)), soup))
    }
    case 'put':
      return withCells(joined(pattern, pieceUnder(rule, edit.cells).translate(edit.to.x, edit.to.y)))
    case 'move': {
      const { box, to, turn } = edit
      const inside = cellsIn(pattern, box)
      const lifted = inside.translate(-box.x, -box.y)
      const moved = (turn ? turned(lifted, box, turn) : lifted).translate(to.x, to.y)
      return withCells(joined(without(pattern, inside), moved))
    }
    case 'world':
      return inWorld(universe, edit.fields)
    case 'restart': {
      const cells = edit.soup ? soupIn(edit.soup.box, edit.soup.density, soupStatesOf(rule)) : BLANK.pattern
      return { ...withCells(cells), generation: 0n, notes: undefined }
    }
  }
}

const settingOf = ({ rule, grid, generation }: Universe): string =>
  JSON.stringify([rule.name, 'file' in rule && rule.file, grid, `${generation}`])

function lossOf(before: Universe, after: Universe): string | undefined {
  const { name, states } = after.rule
  if (states >= before.rule.states) return undefined
  const erased = before.pattern.population - after.pattern.population
  const fault = `${name} has only ${states} states, so`
  if (erased > 0n) return `${fault} ${grouped(erased)} ${erased === 1n ? 'cell was' : 'cells were'} erased.`
  return sameCells(before, after) || !isHistory(before.rule) ? undefined : `${fault} the cells lost their marks.`
}

/** Undefined if the edit changes nothing. */
export function edited(before: Universe, edit: Edit): Edited | undefined {
  const after = applied(before, edit)
  const { bounds } = after.pattern
  if (bounds && !contains(extentOf(sidesOf(after), bounds), bounds)) {
    throw new Refusal(`Some cells would fall outside the ${gridText(after)} grid. Put them further in, or enlarge it.`)
  }
  if (settingOf(before) === settingOf(after) && sameCells(before, after)) return undefined
  return { pattern: fileOf(after), loss: lossOf(before, after) }
}

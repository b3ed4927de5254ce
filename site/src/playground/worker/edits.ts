/** Each change that the editor can make, from one pattern file to another. All work on the tree, at any population. */

import { difference, type Pattern, readUniverse, sameCells, toText, type Universe, union } from 'edgelife'
import type { Edges } from '../../../../worker/api-types.ts'
import { type Box, type Cell, contains, grouped } from '../../player/geometry.ts'
import { BLANK, cellsIn, fileOf, onPlane, Refusal, type Size, type Turn, turned } from './cells.ts'

export interface WorldFields {
  readonly rule?: string
  readonly edges?: Edges
  readonly width?: number
  readonly height?: number
}

export type Edit =
  | { readonly type: 'stroke'; readonly cells: readonly Cell[]; readonly alive: boolean }
  | { readonly type: 'erase'; readonly box: Box }
  | { readonly type: 'fill'; readonly box: Box; readonly density: number }
  /** `cells` is a piece's file. Its dead cells erase nothing. */
  | { readonly type: 'put'; readonly cells: string; readonly to: Cell }
  | { readonly type: 'move'; readonly box: Box; readonly to: Cell; readonly turn?: Turn }
  | { readonly type: 'world'; readonly fields: WorldFields }
  /** A new pattern at generation 0, under the same rule and grid: empty, or with a random soup. */
  | { readonly type: 'restart'; readonly soup?: { readonly box: Box; readonly density: number } }

/** The library's limit on a soup. */
const MAX_FILL_SIDE = 4096n

const sizeText = ({ width, height }: Size): string => `${grouped(width)} × ${grouped(height)}`
const joined = (a: Pattern, b: Pattern): Pattern => union(onPlane(a), onPlane(b)).pattern
const without = (a: Pattern, b: Pattern): Pattern => difference(onPlane(a), onPlane(b)).pattern

const boxOfGrid = ({ grid }: Universe): Box | undefined =>
  grid.topology === 'infinite' ? undefined : { x: 0n, y: 0n, width: BigInt(grid.width), height: BigInt(grid.height) }

function soupIn(box: Box, density: number): Pattern {
  if (box.width > MAX_FILL_SIDE || box.height > MAX_FILL_SIDE) {
    throw new Refusal(
      `The selection is ${sizeText(box)}. Select at most ${grouped(MAX_FILL_SIDE)} cells a side to fill.`,
    )
  }
  const soupSize = { width: Number(box.width), height: Number(box.height) }
  return readUniverse({ soup: String(Math.random()), soupSize, density }).pattern.translate(box.x, box.y)
}

/** The cells stay where they are if the grid was finite and still holds them. Otherwise they go to its middle. */
function inWorld(universe: Universe, fields: WorldFields): Universe {
  const { rule, grid } = readUniverse({ pattern: toText({ ...universe, pattern: BLANK.pattern }, 'rle'), ...fields })
  const changed = { ...universe, rule, grid }
  const [box, { bounds }] = [boxOfGrid(changed), universe.pattern]
  if (!box || !bounds || (boxOfGrid(universe) && contains(box, bounds))) return changed
  if (bounds.width > box.width || bounds.height > box.height) {
    const fault = `The live cells span ${sizeText(bounds)}, so they do not fit a grid of ${sizeText(box)}.`
    throw new Refusal(`${fault} Choose a larger one, or erase some first.`)
  }
  const [x, y] = [(box.width - bounds.width) / 2n, (box.height - bounds.height) / 2n]
  return { ...changed, pattern: universe.pattern.translate(x - bounds.x, y - bounds.y) }
}

function applied(universe: Universe, edit: Edit): Universe {
  const { pattern } = universe
  const withCells = (cells: Pattern): Universe => ({ ...universe, pattern: cells })
  switch (edit.type) {
    case 'stroke': {
      const stroke = readUniverse({ points: edit.cells.map(({ x, y }) => [x, y]) }).pattern
      return withCells((edit.alive ? joined : without)(pattern, stroke))
    }
    case 'erase':
      return withCells(without(pattern, cellsIn(pattern, edit.box)))
    case 'fill':
      return withCells(joined(without(pattern, cellsIn(pattern, edit.box)), soupIn(edit.box, edit.density)))
    case 'put':
      return withCells(joined(pattern, readUniverse({ pattern: edit.cells }).pattern.translate(edit.to.x, edit.to.y)))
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
      const cells = edit.soup ? soupIn(edit.soup.box, edit.soup.density) : BLANK.pattern
      return { ...withCells(cells), generation: 0n, notes: undefined }
    }
  }
}

const settingOf = ({ rule, grid, generation }: Universe): string => JSON.stringify([rule.name, grid, `${generation}`])

/** Undefined if the edit changes nothing. */
export function edited(before: Universe, edit: Edit): string | undefined {
  const after = applied(before, edit)
  const [grid, { bounds }] = [boxOfGrid(after), after.pattern]
  if (grid && bounds && !contains(grid, bounds)) {
    throw new Refusal(`Some cells would fall outside the ${sizeText(grid)} grid. Put them further in, or enlarge it.`)
  }
  return settingOf(before) === settingOf(after) && sameCells(before, after) ? undefined : fileOf(after)
}

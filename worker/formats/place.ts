/** Joining what a reader found with what the caller asked for: the rule, the grid, and where the cells lie on it. */

import {
  boxOf,
  CONWAY,
  checkGridSize,
  contains,
  type Edges,
  type FiniteGrid,
  fillsEmptySpace,
  type Grid,
  INFINITE,
  InvalidPatternError,
  InvalidRequestError,
  InvalidRuleError,
  isFiniteGrid,
  type Pattern,
  quote,
  type Universe,
  UnsupportedRuleError,
} from '../life/index.ts'
import { fromGollyCoordinates, parseGrid, withShifts } from '../rules/grid-notation.ts'
import { parseBareRule, parseRule, splitSuffix } from '../rules/notation.ts'
import type { Source } from './source.ts'

export interface PlaceOptions {
  readonly rule?: string
  readonly edges?: Edges
  readonly width?: number
  readonly height?: number
  readonly grid?: string
}

const GRID_PARTS = ['edges', 'width', 'height'] as const

/** The grid that the caller gave whole, as `grid` or as a suffix on `rule`. */
function wholeGridOf(options: PlaceOptions, suffixGrid: Grid | undefined): Grid | undefined {
  if (options.grid === undefined && !suffixGrid) return undefined
  const given = suffixGrid ? `the suffix of the rule ${quote(options.rule ?? '')}` : 'grid'
  const rival = [...GRID_PARTS, ...(suffixGrid ? (['grid'] as const) : [])].find((key) => options[key] !== undefined)
  if (rival) throw new InvalidRequestError(`Both ${given} and ${rival} say what the grid is. Leave one out.`, rival)
  try {
    return suffixGrid ?? parseGrid(options.grid ?? '')
  } catch (error) {
    throw error instanceof InvalidRuleError ? new InvalidRequestError(error.message, 'grid') : error
  }
}

/** The grid that `edges`, `width` and `height` describe. What they leave open comes from the source. */
function gridOfParts(source: Source, options: PlaceOptions, fileSuffix: string | undefined): Grid {
  const { edges } = options
  const sides = (['width', 'height'] as const).filter((side) => options[side] !== undefined)
  // A file's grid that is overridden whole is not even read: it may be one that is not run here.
  const isOverridden = edges === 'infinite' || (edges !== undefined && sides.length === 2)
  const fileGrid = fileSuffix === undefined || isOverridden ? INFINITE : parseGrid(fileSuffix)
  const own = isFiniteGrid(fileGrid) ? fileGrid : undefined
  const topology = edges === 'dead' ? 'plane' : edges === 'wrap' ? 'torus' : own?.topology
  for (const side of sides) {
    const given = `${side} is ${options[side]}`
    if (!topology) {
      throw new InvalidRequestError(`${given}, but infinite edges have no size. Set edges to dead or wrap.`, side)
    }
    if (!Number.isInteger(options[side]) || Number(options[side]) < 1) {
      throw new InvalidRequestError(`${given}. It must be a whole number of cells, 1 or more.`, side)
    }
  }
  if (!topology) return INFINITE

  const natural = own ?? source.size ?? source.pattern.bounds ?? { width: 0, height: 0 }
  // With no cells to measure and no size given, the grid has no cells either, and an empty board comes back empty.
  if (sides.length === 0 && !(natural.width && natural.height)) return { topology, width: 0, height: 0 }
  const [width, height] = [options.width ?? (natural.width || 1), options.height ?? (natural.height || 1)]
  checkGridSize(width, height)
  const size = { width: Number(width), height: Number(height) }
  if (edges || !own) return { topology, ...size }
  if (topology === 'sphere' && size.width !== size.height) {
    throw new InvalidRequestError(
      `The file's grid is a sphere, which cannot be ${width} x ${height}. Make width and height equal, or set edges.`,
      sides[0],
    )
  }
  return withShifts({ ...own, ...size }, own.shiftX ?? 0, own.shiftY ?? 0)
}

function placeAsGolly({ pattern, headerSize }: Source, grid: FiniteGrid): Pattern {
  if (!headerSize) return fromGollyCoordinates(pattern, grid)
  const { width, height } = headerSize
  if (width < 1 || height < 1 || width > grid.width || height > grid.height) return pattern
  return fromGollyCoordinates(pattern.translate(-BigInt(width >> 1), -BigInt(height >> 1)), grid)
}

function centre(pattern: Pattern, grid: FiniteGrid): Pattern {
  if (!pattern.bounds) return pattern
  const { x, y, width, height } = pattern.bounds
  return pattern.translate(((BigInt(grid.width) - width) >> 1n) - x, ((BigInt(grid.height) - height) >> 1n) - y)
}

/** Whether a suffix names a grid with an edge. `:T` and `:P0,0` do not. */
const namesGrid = (suffix: string | undefined): boolean => suffix !== undefined && /[1-9]/.test(suffix)

function requireInside(pattern: Pattern, grid: FiniteGrid, source: Source, options: PlaceOptions): void {
  if (!pattern.bounds || contains(boxOf(grid), pattern.bounds)) return
  const { x, y, width, height } = pattern.bounds
  const fault =
    `Live cells lie outside the ${grid.width} x ${grid.height} grid, whose top-left cell is (0, 0): ` +
    `they span ${width} x ${height} cells, from (${x}, ${y}) to (${x + width - 1n}, ${y + height - 1n}).`
  const isFilesOwn = [options.grid, options.edges, options.width, options.height].every((part) => part === undefined)
  if (isFilesOwn && !options.rule?.includes(':')) {
    throw new InvalidPatternError(`${fault} Enlarge the grid in the file's rule, or set edges to infinite.`)
  }
  const field = source.field ?? (source.kind === 'file' ? 'pattern' : source.kind)
  const cure =
    source.kind === 'points' ? `Move the ${field}, or give a width and height that hold them.` : 'Use a larger grid.'
  throw new InvalidRequestError(`${fault} ${cure}`, field)
}

/**
 * The universe that a source and the caller's options describe. The options win over the file.
 * On a finite grid a board sits top-left, points stay as written, a file that names a grid is
 * placed as Golly places it, and any other file is centred.
 */
export function place(source: Source, options: PlaceOptions): Universe {
  const [fileRule, fileSuffix] = splitSuffix(source.rule ?? '')
  const given = options.rule === undefined ? undefined : parseRule(options.rule)
  const rule = given?.rule ?? (fileRule ? parseBareRule(fileRule, 'file') : CONWAY)
  const grid = wholeGridOf(options, given?.grid) ?? gridOfParts(source, options, fileSuffix)
  let { pattern } = source
  if (isFiniteGrid(grid)) {
    if (source.kind === 'file') pattern = namesGrid(fileSuffix) ? placeAsGolly(source, grid) : centre(pattern, grid)
    requireInside(pattern, grid, source, options)
  } else if (fillsEmptySpace(rule)) {
    throw new UnsupportedRuleError(
      `${quote(rule.name)} is a B0 rule: empty space comes alive, which would fill the infinite plane. ` +
        'Run it on a finite grid: set edges to dead or wrap.',
    )
  }
  return { pattern, rule, grid, generation: source.generation }
}

/** Joining what a reader found with what the caller asked for: the rule, the grid, and where the cells lie on it. */

import {
  Budget,
  boardBoxOf,
  CONWAY,
  checkGridSize,
  contains,
  type Edges,
  type FiniteGrid,
  type Grid,
  INFINITE,
  InvalidPatternError,
  InvalidRequestError,
  InvalidRuleError,
  isInfinitePlane,
  isStrip,
  type Pattern,
  quote,
  type Rule,
  type StripGrid,
  type Universe,
} from '../life/index.ts'
import { formatGrid, fromGollyCoordinates, parseGrid, withShifts } from '../rules/grid-notation.ts'
import { requireRunnable } from '../rules/index.ts'
import { splitSuffix } from '../rules/notation.ts'
import { RuleChoice, type RuleFields } from './rule-choice.ts'
import type { Source } from './source.ts'

export interface PlaceOptions extends RuleFields {
  readonly edges?: Edges
  readonly width?: number
  readonly height?: number
  readonly grid?: string
}

type EdgedGrid = FiniteGrid | StripGrid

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
function gridOfParts(source: Source, pattern: Pattern, options: PlaceOptions, fileSuffix: string | undefined): Grid {
  const { edges } = options
  const sides = (['width', 'height'] as const).filter((side) => options[side] !== undefined)
  // A file's grid that is overridden whole is not even read: it may be one that is not run here.
  const isOverridden = edges === 'infinite' || (edges !== undefined && sides.length === 2)
  const fileGrid = fileSuffix === undefined || isOverridden ? INFINITE : parseGrid(fileSuffix)
  const own = isInfinitePlane(fileGrid) ? undefined : fileGrid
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

  const cells = source.size ?? pattern.bounds ?? { width: 0, height: 0 }
  if (topology === 'strip' || topology === 'tube') {
    const [width, height] = [options.width ?? own?.width ?? 0, options.height ?? own?.height ?? 0]
    checkGridSize(width, height)
    // A size for the infinite side closes the strip.
    return width && height
      ? { topology: topology === 'strip' ? 'plane' : 'torus', width, height }
      : { topology, width, height }
  }
  const natural = { width: own?.width || cells.width, height: own?.height || cells.height }
  // With no cells to measure and no size given, the grid has no cells either, and an empty board comes back empty.
  if (sides.length === 0 && !own && !(natural.width && natural.height)) return { topology, width: 0, height: 0 }
  const [width, height] = [options.width ?? (natural.width || 1), options.height ?? (natural.height || 1)]
  checkGridSize(width, height)
  const size = { width: Number(width), height: Number(height) }
  if (edges || !own || isStrip(own)) return { topology, ...size }
  if (topology === 'sphere' && size.width !== size.height) {
    throw new InvalidRequestError(
      `The file's grid is a sphere, which cannot be ${width} x ${height}. Make width and height equal, or set edges.`,
      sides[0],
    )
  }
  return withShifts({ ...own, ...size }, own.shiftX ?? 0, own.shiftY ?? 0)
}

/** Whether a side of a grid is a strip's infinite one. */
const isEndless = (grid: EdgedGrid, side: 'width' | 'height'): boolean => isStrip(grid) && grid[side] === 0

function placeAsGolly(pattern: Pattern, { headerSize }: Source, grid: EdgedGrid): Pattern {
  if (!headerSize) return fromGollyCoordinates(pattern, grid)
  const fits = (side: 'width' | 'height'): boolean =>
    headerSize[side] >= 1 &&
    (isEndless(grid, side) ? Number.isSafeInteger(headerSize[side]) : headerSize[side] <= grid[side])
  if (!fits('width') || !fits('height')) return pattern
  return fromGollyCoordinates(
    pattern.translate(-(BigInt(headerSize.width) >> 1n), -(BigInt(headerSize.height) >> 1n)),
    grid,
  )
}

/** Along a strip the cells stay where they are. */
function centre(pattern: Pattern, grid: EdgedGrid): Pattern {
  if (!pattern.bounds) return pattern
  const { x, y, width, height } = pattern.bounds
  return pattern.translate(
    isEndless(grid, 'width') ? 0n : ((BigInt(grid.width) - width) >> 1n) - x,
    isEndless(grid, 'height') ? 0n : ((BigInt(grid.height) - height) >> 1n) - y,
  )
}

/** Whether a suffix names a grid with an edge. `:T` and `:P0,0` do not. */
const namesGrid = (suffix: string | undefined): boolean => suffix !== undefined && /[1-9]/.test(suffix)

function requireInside(pattern: Pattern, grid: EdgedGrid, source: Source, options: PlaceOptions): void {
  const room = boardBoxOf(grid, pattern.bounds)
  if (!pattern.bounds || !room || contains(room, pattern.bounds)) return
  const { x, y, width, height } = pattern.bounds
  const place = isStrip(grid)
    ? `grid ${formatGrid(grid)}, where ${grid.width ? 'x' : 'y'} is from 0 to ${grid.width + grid.height - 1}`
    : `${grid.width} x ${grid.height} grid, whose top-left cell is (0, 0)`
  const fault =
    `Live cells lie outside the ${place}: ` +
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

/** As `place`, for a source's cells once they are in the states of their rule. */
export function placeUnder(
  rule: Rule,
  cells: Pattern,
  source: Source,
  options: PlaceOptions,
  choice: RuleChoice,
): Universe {
  const [, fileSuffix] = splitSuffix(source.rule ?? '')
  const grid = wholeGridOf(options, choice.grid) ?? gridOfParts(source, cells, options, fileSuffix)
  let pattern = cells
  if (!isInfinitePlane(grid)) {
    if (source.kind === 'file')
      pattern = namesGrid(fileSuffix) ? placeAsGolly(cells, source, grid) : centre(cells, grid)
    requireInside(pattern, grid, source, options)
  }
  requireRunnable(rule, grid)
  return { pattern, rule, grid, generation: source.generation }
}

/**
 * The universe that a source and the caller's options describe. The options win over the file.
 * On a grid with edges a board sits top-left, points stay as written, a file that names a grid is
 * placed as Golly places it, and any other file is centred.
 * @param choice Made from the same options. It pays for compiling a table, and for fitting the states to the rule.
 */
export function place(
  source: Source,
  options: PlaceOptions,
  choice: RuleChoice = new RuleChoice(options, new Budget()),
): Universe {
  const rule = choice.settle(choice.namedBy(source) ?? CONWAY, [source])
  return placeUnder(rule, choice.fit(source.pattern, source, rule), source, options, choice)
}

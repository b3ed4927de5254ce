/** Golly's notation for grids with edges, and its coordinates on them. */

import {
  checkGridSize,
  type FiniteGrid,
  type Grid,
  INFINITE,
  InvalidRuleError,
  isInfinitePlane,
  isStrip,
  type Pattern,
  quote,
  type StripGrid,
  type Topology,
  type Universe,
} from '../life/index.ts'

const LETTERS: Record<Topology, string> = {
  plane: 'P',
  torus: 'T',
  'klein-bottle': 'K',
  'cross-surface': 'C',
  sphere: 'S',
}
const TOPOLOGIES = Object.keys(LETTERS) as Topology[]

const MAX_LENGTH = 80
const SIDE = String.raw`(\d+)(\*?)([-+]\d+)?`
const NOTATION = new RegExp(`^([PTKCS])(?:${SIDE}(?:[,X]${SIDE}|,)?)?$`)

/** The same grid, with its shift reduced as Golly does, and left out if it is nothing. */
export function withShifts(grid: FiniteGrid, shiftX: number, shiftY: number): FiniteGrid {
  const { topology, width, height, twist } = grid
  const reduce = (shift: number, side: number): number =>
    topology === 'klein-bottle' ? Number(shift % side !== 0 && side % 2 === 0) : shift % side
  const [x, y] = [reduce(shiftX, width), reduce(shiftY, height)]
  return {
    topology,
    width,
    height,
    ...(twist && { twist }),
    ...(x !== 0 && { shiftX: x }),
    ...(y !== 0 && { shiftY: y }),
  }
}

/**
 * Reads a grid such as `T40,30`, `K40*+1,30` or the tube `T0,30`, with or without the colon that joins it to a rule.
 * @throws InvalidRuleError or TooLargeError.
 */
export function parseGrid(text: string): Grid {
  const invalid = (cause: string): Error => new InvalidRuleError(`${quote(text)} is not a grid. ${cause}`)
  const notation = text
    .slice(0, MAX_LENGTH)
    .trim()
    .replace(/\s*([^\d\s])\s*/g, '$1')
    .replace(/^:/, '')
    .toUpperCase()
  const match = text.length <= MAX_LENGTH ? NOTATION.exec(notation || 'P') : null
  if (!match) {
    throw invalid(
      'Write P (plane), T (torus), K (Klein bottle) or C (cross-surface) with a width and height, as in T40,30, ' +
        'or S (sphere) with one side.',
    )
  }
  const [, letter, widthDigits = '0', starX, slideX, heightDigits = widthDigits, starY, slideY] = match
  const topology = TOPOLOGIES.find((each) => LETTERS[each] === letter) ?? 'plane'
  const [width, height, shiftX, shiftY] = [widthDigits, heightDigits, slideX ?? 0, slideY ?? 0].map(Number)
  const twist = topology !== 'klein-bottle' ? undefined : starX ? 'x' : 'y'

  if ((starX || starY) && !twist) throw invalid('Only a Klein bottle (K) has a starred side.')
  if (starX && starY) throw invalid('Star only one side of a Klein bottle, or use a cross-surface (C).')
  if (shiftX && shiftY) throw invalid('Shift only one pair of edges.')
  if ((shiftX || shiftY) && topology !== 'torus' && !twist) throw invalid('Only T and K grids take a shift.')
  if (twist && (twist === 'x' ? shiftY : shiftX)) throw invalid('Put the shift on the starred side.')
  if (!Number.isSafeInteger(shiftX + shiftY)) throw invalid('Use a shift that is smaller than the side.')
  if (topology === 'sphere' && width !== height) throw invalid('A sphere is square: give one side, as in S30.')
  const isEndless = width === 0 || height === 0
  if (isEndless && topology !== 'plane' && topology !== 'torus') throw invalid('Its sides must be 1 or more.')
  if (width === 0 && height === 0) return INFINITE
  if (isEndless && (shiftX || shiftY)) throw invalid('A tube takes no shift.')
  checkGridSize(BigInt(widthDigits), BigInt(heightDigits))
  if (isEndless) return { topology: topology === 'plane' ? 'strip' : 'tube', width, height }
  return withShifts({ topology, width, height, twist }, shiftX, shiftY)
}

/** The canonical spelling, without a colon. */
export function formatGrid(grid: FiniteGrid | StripGrid): string {
  if (isStrip(grid)) return `${grid.topology === 'strip' ? 'P' : 'T'}${grid.width},${grid.height}`
  const { topology, width, height, twist, shiftX, shiftY } = grid
  if (topology === 'sphere') return `S${width}`
  const side = (length: number, isTwisted: boolean, shift = 0): string =>
    `${length}${isTwisted ? '*' : ''}${shift > 0 ? '+' : ''}${shift || ''}`
  return `${LETTERS[topology]}${side(width, twist === 'x', shiftX)},${side(height, twist === 'y', shiftY)}`
}

/** The rule as a file gives it: with the grid as a suffix. */
export const ruleWithGrid = ({ rule, grid }: Universe): string =>
  isInfinitePlane(grid) ? rule.name : `${rule.name}:${formatGrid(grid)}`

/** Golly puts (0, 0) in the middle of a finite grid, where Edgelife puts it top-left. Along a strip they agree. */
export const toGollyCoordinates = ({ pattern, grid }: Universe): Pattern =>
  isInfinitePlane(grid) ? pattern : pattern.translate(-BigInt(grid.width >> 1), -BigInt(grid.height >> 1))

export const fromGollyCoordinates = (pattern: Pattern, grid: FiniteGrid | StripGrid): Pattern =>
  pattern.translate(BigInt(grid.width >> 1), BigInt(grid.height >> 1))

/** What the playground asks of the library. Each task takes and returns plain data, and keeps nothing. */

import {
  Budget,
  EdgelifeError,
  evolvePartial,
  getPattern,
  listPatterns,
  type NamedPattern,
  type Pattern,
  readUniverse,
  readWithWarnings,
  toCells,
  toGif,
  toPng,
  toText,
  type Universe,
} from 'edgelife'
import { writeColours } from '../../../../worker/operations/index.ts'
import type { Source, World } from '../../player/api.ts'
import { emptyRaster, type Raster } from '../../player/frames/frame.ts'
import { align, type Box, grouped } from '../../player/geometry.ts'
import { readSource } from '../../player/worker/source.ts'
import { ANY_STATES, BLANK, cellsIn, fileOf, fitsRle, onPlane, Refusal, type Size, type Turn, turned } from './cells.ts'
import { type Edit, type Edited, edited } from './edits.ts'

/** Cells on their way to the board. `cells` is a file of them, in a box whose top-left cell is (0, 0). */
export interface Piece extends Size {
  readonly cells: string
  readonly picture: Raster
}

export interface Entry {
  readonly name: string
  readonly kind: string
  readonly description: string
  readonly picture: Raster
  readonly colours: World['colours']
}

export interface Read {
  readonly pattern: string
  readonly warnings: readonly string[]
}

export type FileKind = 'rle' | 'mc' | 'png' | 'gif'

/** In units of about a nanosecond: a fifteenth of a request's default budget. */
const SHORT_RUN_WORK = 2e8
const PICTURE_WORK = 1e10
const PREVIEW_SIDE = 1024n
const THUMBNAIL_SIDE = 56n
const MAX_CLIPBOARD_RLE_POPULATION = 2_000_000n
const MAX_DOWNLOAD_RLE_POPULATION = 50_000_000n

/** The library lists its classics by kind, still lifes first. A visitor who has typed nothing sees these before them. */
const FAVOURITES = 'glider gosper-glider-gun pulsar r-pentomino acorn lightweight-spaceship pentadecathlon diehard'

function inOpeningOrder(entries: NamedPattern[]): NamedPattern[] {
  const favourites = FAVOURITES.split(' ').map((name) => getPattern(name))
  return [...favourites, ...entries.filter((entry) => !favourites.some(({ name }) => name === entry.name))]
}

function universeOf(source: Source): Universe {
  const { pattern, ...rest } = source
  return pattern && Object.keys(rest).length === 0 ? readUniverse({ pattern }) : readSource(source).universe
}

function pictureOf(pattern: Pattern, { width, height }: Size, maxSide: bigint): Raster {
  let scale = 1n
  while (width > scale * maxSide || height > scale * maxSide) scale *= 2n
  const picture = emptyRaster(align({ x: 0n, y: 0n, width, height }, scale), scale)
  const { cells, ...view } = picture
  toCells(onPlane(pattern), cells, view)
  return picture
}

function pieceOf(pattern: Pattern, { width, height }: Size): Piece {
  const picture = pictureOf(pattern, { width, height }, PREVIEW_SIDE)
  return { width, height, picture, cells: toText(onPlane(pattern), 'macrocell') }
}

function atOrigin(pattern: Pattern): [Pattern, Size] {
  const { bounds } = pattern
  if (!bounds) throw new Refusal('That holds no live cells.')
  return [pattern.translate(-bounds.x, -bounds.y), bounds]
}

/** A pattern may only name its table. If it names the board's, that serves. */
function readWithTable(
  pattern: string | Uint8Array,
  ruleFile: string | undefined,
): ReturnType<typeof readWithWarnings> {
  try {
    return readWithWarnings({ pattern })
  } catch (error) {
    if (!(error instanceof EdgelifeError && error.code.endsWith('-rule') && ruleFile)) throw error
    return readWithWarnings({ pattern, ruleFile })
  }
}

/** Under the file's own rule, which decides what its letters mean. One that is not run here leaves them as they are. */
function cellsOf(pattern: string): Pattern {
  try {
    return readUniverse({ pattern, edges: 'infinite' }).pattern
  } catch (error) {
    if (!(error instanceof EdgelifeError && error.code.endsWith('-rule'))) throw error
    return readUniverse({ pattern, rule: ANY_STATES, edges: 'infinite' }).pattern
  }
}

export const TASKS = {
  edit: (source: Source, edit: Edit): Edited | undefined => edited(universeOf(source), edit),

  /** Whether so many generations take little enough work to be run again, by a link or a request. */
  isShortRun(source: Source, generations: bigint): boolean {
    try {
      return evolvePartial(universeOf(source), generations, new Budget(SHORT_RUN_WORK)).complete
    } catch (error) {
      if (error instanceof EdgelifeError) return false
      throw error
    }
  },

  /** A file in any format and encoding as text, with what may be amiss in it. */
  read(file: string | Uint8Array, ruleFile?: string, boardsRuleFile?: string): Read {
    const { universe, warnings } = ruleFile
      ? readWithWarnings({ pattern: file, ruleFile })
      : readWithTable(file, boardsRuleFile)
    return { pattern: fileOf(universe), warnings: warnings.map(({ detail }) => detail) }
  },

  /** A file of what the API makes of these fields. */
  build: (fields: Source): string => fileOf(readSource(fields).universe),

  /** The live cells of a file, or of a library name. Its grid plays no part. */
  piece: (pattern: string): Piece => pieceOf(...atOrigin(cellsOf(pattern))),

  lift: (source: Source, box: Box): Piece =>
    pieceOf(cellsIn(universeOf(source).pattern, box).translate(-box.x, -box.y), box),

  turn(piece: Piece, turn: Turn): Piece {
    const size = turn.startsWith('rot') ? { width: piece.height, height: piece.width } : piece
    return pieceOf(turned(readUniverse({ pattern: piece.cells }).pattern, piece, turn), size)
  },

  /** The cells in a box as Golly copies them: with the rule, and without a place. */
  copy(source: Source, box: Box): string {
    const { pattern, rule } = universeOf(source)
    const inside = cellsIn(pattern, box)
    if (!inside.bounds) throw new Refusal('The selection holds no live cells.')
    const text = fileOf({ ...BLANK, rule, pattern: atOrigin(inside)[0] }, MAX_CLIPBOARD_RLE_POPULATION)
    return text.replace(/^#CXRLE.*\n/m, '')
  },

  /** `window` crops a picture. */
  download(source: Source, kind: FileKind, window?: Box): string | Uint8Array {
    const universe = universeOf(source)
    if (kind === 'png' || kind === 'gif') {
      return (kind === 'png' ? toPng : toGif)(universe, { window }, new Budget(PICTURE_WORK))
    }
    if (kind === 'rle' && !fitsRle(universe.pattern, MAX_DOWNLOAD_RLE_POPULATION)) {
      const cells = `These ${grouped(universe.pattern.population)} cells are too many, or too far out,`
      throw new Refusal(`${cells} for an RLE file that Golly can read. Download the macrocell instead.`)
    }
    return toText(universe, kind === 'rle' ? 'rle' : 'macrocell')
  },

  /** One page of the library's matches, the best first. */
  search(query: string, kind: string, start: number, count: number): { entries: Entry[]; total: number } {
    const found = query.trim()
      ? listPatterns(query, { allRules: true })
      : inOpeningOrder(listPatterns('', { allRules: true }))
    const matches = found.filter((entry) => !kind || entry.kind === kind)
    const entries = matches.slice(start, start + count).map(({ name, kind, description }) => {
      const { pattern, rule } = readUniverse({ pattern: name })
      const picture = pictureOf(...atOrigin(pattern), THUMBNAIL_SIDE)
      return { name, kind, description, picture, colours: writeColours(rule) }
    })
    return { entries, total: matches.length }
  },

  /** Undefined unless the text is a name in the library. */
  describe(text: string): { name: string; description: string; rule: string; isInfinite: boolean } | undefined {
    try {
      const { name, description } = getPattern(text)
      const { rule, grid } = readUniverse({ pattern: name })
      return { name, description, rule: rule.name, isInfinite: grid.topology === 'infinite' }
    } catch (error) {
      if (error instanceof EdgelifeError) return undefined
      throw error
    }
  },
}

export type Tasks = typeof TASKS

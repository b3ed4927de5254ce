/**
 * Telling the formats apart by content. The lines above a pattern (comments, titles, fences) are
 * passed in one walk, and the first line that is none of those says which reader takes over.
 */

import { Budget, InvalidPatternError, quote } from '../../life/index.ts'
import { isApgcode, readApgcode } from '../apgcode.ts'
import { readPlaintext } from '../boards/plaintext.ts'
import { arrayStart, readArrayLiteral } from '../boards/printed/brackets.ts'
import { opensDrawing } from '../boards/printed/layouts.ts'
import type { Heading } from '../boards/printed/typed-rows.ts'
import { isDbLife, readDbLife } from '../legacy/dblife.ts'
import { readMcell } from '../legacy/mcell.ts'
import { readMacrocell } from '../macrocell/reader.ts'
import { isLifeHeader, readLife, tagAt } from '../points/life-1-0x.ts'
import { isRleHeader } from '../rle/header.ts'
import { readRle } from '../rle/reader.ts'
import type { Source } from '../source.ts'
import {
  BANG,
  COMMA,
  faultAt,
  HASH,
  hasWord,
  headOf,
  isDigit,
  isLetter,
  isLineEnd,
  lineEnd,
  nextLine,
  READING,
  SEMICOLON,
  SPACE,
  skipBlanks,
  skipSpace,
  stringOf,
} from '../text/bytes.ts'
import { isProse, WORK_PER_JUDGED_LINE, withStatesAsOnes } from '../text/prose.ts'
import { fencedAt } from './fence.ts'
import { isScript, scriptWarning, walkScript } from './script.ts'

const WORK_PER_COMMENT = 200
const WORK_PER_BYTE = 4

/** How far past a doubtful line an RLE header is looked for. */
const LOOKAHEAD_BYTES = 2 ** 14

/** Room for `<pre><code>`. Each fence costs a search of the text for its end. */
const MAX_FENCES = 3

const MAX_NAME_BYTES = 100
const NAME = /^(?=.*[\p{L}\p{N}])[\p{L}\p{N} '’.,:&()+/_-]+$/u

/** Runs without a header: only `b`, `o` and counts, with something that no word has; or a clear start of them. */
const RUNS = /^(?=[^!]*[bo])(?=.*[\d$!])[\dbo$\s]+(?:!|$)|^[\dbo.A]*[boA][\dbo.A]*\$|^\d*\$[\dbo$]/
/** Runs with states and without a header. Only the `$` tells them from a word in capitals. */
const STATE_RUNS = /^(?=.*[A-X])(?=.*\$)[\d.A-Xp-y$]+(?:!|\s*$)/
const ROW = /^(?:true|false|e[-+]\d|[01.*#oOxX\s,;"'])+$|^(?=.*[\s,;])[\d.\s,;"']+$/i

/** What starts as a row does, so that a fault in it is best reported as a fault in a row. */
const DAMAGED_ROW = /^[01.*O]{2}.*[^\w\s-]|^["']?[01.]["']?\s*[\s,;]\s*["']?[01.]|[,;\t]"?[01]"?\s*$/

/** A spreadsheet's error value, such as `#DIV/0!`, in a row's first field. It must not pass for a comment. */
const ERROR_FIELD = /^#[A-Z/0]{2,}[!?]?[,;\t]["\d,;\t]/

/** Excel's way of naming the separator. Saved again, it gains quotes and empty fields. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\s]*$/i

const BINARY_FORMATS: readonly (readonly [start: string, what: string])[] = [
  ['pk\x03\x04', 'a zip archive or a workbook. Send the pattern file that is inside it, or save the sheet as CSV'],
  ['{\\rtf', 'rich text. Save it as plain text'],
  ['\x89png', 'an image. Send the pattern as text'],
  ['gif8', 'an image. Send the pattern as text'],
]

/** Above anything but runs, these mean Life 1.05, 1.06 or Xlife. */
const LIFE_TAGS = new Set('APRrBIU')

const FORMAT_ADVICE = 'Send RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, an apgcode, or rows of 0 and 1.'

type Reader = (budget: Budget) => Source

/** Whether a line that starts with `#` could be a row of a picture: no word or number follows. */
function couldBeHashRow(text: Uint8Array, at: number, end: number): boolean {
  for (let i = at; i < end; i++) if (isLetter(text[i]) || isDigit(text[i]) || text[i] > 0x7f) return false
  return at + 1 === end || '#. ,;\t'.includes(String.fromCharCode(text[at + 1]))
}

function isComment(text: Uint8Array, at: number): boolean {
  if (text[at] !== HASH) return text[at] === BANG
  return text[at + 2] <= SPACE || !ERROR_FIELD.test(headOf(text, at, 16))
}

/** A spreadsheet saves an empty row as a line of separators. */
function skipEmptyFields(text: Uint8Array, from: number): number {
  let at = from
  while (text[at] === COMMA || text[at] === SEMICOLON) at++
  return at
}

/** Walks the lines above a pattern. */
class Detector {
  #text: Uint8Array
  readonly #budget: Budget
  readonly #states: number
  /** Where the comments that belong to the pattern begin. */
  #start = 0
  /** Where the empty lines, and lines of hashes, just above the current one begin. */
  #rowsStart = 0
  #hashRowsEnd = -1
  #heading: Heading = 'none'
  /** What a `sep=` line has named. */
  #separator: string | undefined
  /** Once a script has no end, no later one has, and looking again would take quadratic time. */
  #hasUnclosedScript = false
  #fences = 0
  #firstHashAt = -1
  #firstTitleAt = -1
  /** Whether a `#` line has said that this is Life 1.05, 1.06 or Xlife. */
  #isLife = false
  #hasLifeHeader = false

  constructor(text: Uint8Array, budget: Budget, states = 2) {
    this.#text = text
    this.#states = states
    this.#budget = budget
  }

  /** The reader for the text, or else the place of the first line that is not understood. */
  detect(): Reader | number {
    for (let line = 0; line < this.#text.length; ) {
      const text = this.#text
      const at = skipBlanks(text, line)
      if (isRleHeader(text, at)) return this.#rle(at)
      if (hasWord(text, at, '#mcell')) return (budget) => readMcell(text, at, budget)
      const fenced = this.#hasLifeHeader || this.#fences === MAX_FENCES ? undefined : fencedAt(text, at)
      if (fenced) {
        this.#budget.spend((fenced.text.length - at) * WORK_PER_BYTE, READING)
        this.#fences++
        this.#text = fenced.text
        this.#start = this.#rowsStart = line = fenced.start
        this.#hashRowsEnd = this.#firstHashAt = -1
        this.#isLife = false
        this.#heading = 'none'
        continue
      }
      const afterScript = this.#scriptEnd(at)
      if (afterScript !== undefined) {
        this.#budget.spend(WORK_PER_JUDGED_LINE, READING)
        const rest = skipBlanks(text, afterScript)
        this.#rowsStart = line = isLineEnd(text, rest) ? nextLine(text, rest) : rest
        continue
      }
      const isEmpty = isLineEnd(text, skipEmptyFields(text, at))
      const isAside = isEmpty || isComment(text, at)
      const found = isAside ? undefined : this.#judge(line, at)
      if (found !== undefined) return found
      const end = lineEnd(text, at)
      this.#budget.spend(WORK_PER_COMMENT + (end - line) * WORK_PER_BYTE, READING)
      line = nextLine(text, end)
      if (!isEmpty) this.#pass(at, end, line)
    }
    return this.#withoutBody()
  }

  #scriptEnd(at: number): number | undefined {
    if (this.#hasUnclosedScript || !isScript(this.#text, at)) return undefined
    const end = walkScript(this.#text, at, this.#budget)
    this.#hasUnclosedScript = end === undefined
    return end
  }

  /** Takes note of a comment or a title. */
  #pass(at: number, end: number, next: number): void {
    const text = this.#text
    if (text[at] === HASH && couldBeHashRow(text, at, end)) {
      this.#hashRowsEnd = next
      return
    }
    this.#rowsStart = next
    this.#hashRowsEnd = -1
    if (text[at] === BANG) {
      this.#heading = 'plaintext comments'
    } else if (text[at] === HASH) {
      if (this.#heading === 'none') this.#heading = 'hash comments'
      const isHeader = !this.#hasLifeHeader && isLifeHeader(text, at)
      if (this.#firstHashAt < 0 || isHeader) this.#firstHashAt = at
      this.#hasLifeHeader ||= isHeader
      this.#isLife ||= isHeader || LIFE_TAGS.has(tagAt(text, at))
    } else if (this.#firstTitleAt < 0) {
      this.#firstTitleAt = at
    }
  }

  /** The reader for a line that is no comment; its place if there is none; undefined for a title. */
  #judge(line: number, at: number): Reader | number | undefined {
    const text = this.#text
    this.#budget.spend(WORK_PER_JUDGED_LINE, READING)
    if (hasWord(text, at, '[m2]')) return (budget) => readMacrocell(text, at, budget)
    const head = headOf(text, at)
    const separator = SEPARATOR_LINE.exec(head)?.[1]
    if (separator !== undefined) {
      // A file that was saved again may keep a line that is no longer true.
      const firstRow = headOf(text, skipSpace(text, lineEnd(text, at)))
      if (',;|:\t'.includes(separator) && firstRow.includes(separator)) this.#separator = separator
      return undefined
    }
    if (isApgcode(head)) return (budget) => readApgcode(text, at, budget)
    const cells = withStatesAsOnes(head, this.#states)
    const isRow = ROW.test(this.#separator ? cells.replaceAll(this.#separator, ',') : cells)
    if (RUNS.test(head) && !isRow) return this.#rle(at)
    const array = isRow ? undefined : arrayStart(text, at, this.#states)
    if (array !== undefined) return (budget) => readArrayLiteral(text, array, this.#states, budget)
    if (!isRow && !this.#hasLifeHeader && isProse(cells)) return undefined
    const header = this.#headerAfter(at)
    if (header !== undefined) return this.#rle(header)
    if (STATE_RUNS.test(head)) return this.#rle(at)
    if (this.#isLife) return (budget) => readLife(text, this.#firstHashAt, budget)
    // A first line such as "ooo" is a row, unless runs go on from it.
    if (/^o+\s*$/.test(head) && RUNS.test(headOf(text, skipSpace(text, lineEnd(text, at))))) return this.#rle(at)
    const isDrawing = this.#heading === 'none' && opensDrawing(head)
    if (!isRow && !isDrawing && !DAMAGED_ROW.test(cells) && this.#heading !== 'plaintext comments') return at
    // Hashes above rows that mark live cells in another way are comments.
    const areComments = this.#hashRowsEnd >= 0 && /[\w*]/.test(head)
    return this.#rows(areComments ? Math.min(line, this.#hashRowsEnd) : this.#rowsStart)
  }

  /** Where an RLE header stands soon after a place. Whatever is above one is a title, however odd. */
  #headerAfter(from: number): number | undefined {
    const near = this.#text.subarray(0, from + LOOKAHEAD_BYTES)
    for (let at = from; at < near.length; at = skipSpace(near, lineEnd(near, at))) {
      if (isRleHeader(near, at)) return at
    }
    return undefined
  }

  #withoutBody(): Reader | number {
    const text = this.#text
    if (this.#hasLifeHeader) return (budget) => readLife(text, this.#firstHashAt, budget)
    if (this.#hashRowsEnd >= 0) return this.#rows(this.#rowsStart)
    const first = skipSpace(text, this.#start)
    if (text[first] === BANG && skipSpace(text, first + 1) >= text.length) return this.#rle(first)
    return this.#firstTitleAt >= 0 ? this.#firstTitleAt : first
  }

  #rle(body: number): Reader {
    return (budget) => readRle(this.#text, this.#start, body, budget)
  }

  #rows(body: number): Reader {
    const rows = { at: body, heading: this.#heading, separator: this.#separator?.charCodeAt(0), states: this.#states }
    return (budget) => {
      try {
        return readPlaintext(this.#text, this.#start, rows, budget)
      } catch (error) {
        // dbLife begins as plaintext does, and its first count may be on any row.
        const mayBeDbLife = error instanceof InvalidPatternError && rows.heading === 'plaintext comments'
        if (!mayBeDbLife || !isDbLife(this.#text, body, budget)) throw error
        return readDbLife(this.#text, this.#start, body, budget)
      }
    }
  }
}

/** Without the Ctrl-Z or the zero bytes that old systems put at the end of a file. */
function withoutPadding(text: Uint8Array): Uint8Array {
  let cut = text.length
  for (let at = cut - 1; at >= 0 && text[at] <= 0x20; at--) if (text[at] === 0 || text[at] === 0x1a) cut = at
  return cut === text.length ? text : text.subarray(0, cut)
}

function unrecognised(text: Uint8Array, at: number): InvalidPatternError {
  const binary = BINARY_FORMATS.find(([start]) => hasWord(text, 0, start))
  if (binary) return faultAt(text, 0, `This is ${binary[1]}.`)
  const line = headOf(text, at)
  if (line === '') return new InvalidPatternError(`The pattern is empty text. ${FORMAT_ADVICE}`, { line: 1, column: 1 })
  if (text[at] === HASH || text[at] === BANG) {
    const cure = 'If its line breaks were lost, use the file unchanged.'
    return faultAt(text, at, `The text holds comments but no cells. ${cure}`).withRemedy('send-unchanged')
  }
  return faultAt(text, at, `${quote(line)} is not the start of a pattern in any format that is read. ${FORMAT_ADVICE}`)
}

/**
 * Reads a pattern in any format, from bytes that `decode` has prepared.
 * @param states How many the caller's rule has, which a board's numbers may then be.
 * @throws InvalidPatternError with the line and column, also for text that is only a name.
 */
export function readPattern(text: Uint8Array, budget: Budget, states = 2): Source {
  const found = new Detector(withoutPadding(text), budget, states).detect()
  if (typeof found === 'number') throw unrecognised(text, found)
  const source = found(budget)
  const warning = scriptWarning(text, budget)
  // The source is changed, not copied: copying it would build a deferred pattern while the text is still held.
  return warning ? Object.assign(source, { warnings: [...(source.warnings ?? []), warning] }) : source
}

/** Whether a text opens with a viewer's script or a `sep=` line. Such a pattern could pass for JSON or a form. */
export function hasPreamble(text: Uint8Array): boolean {
  const at = skipSpace(text, 0)
  return isScript(text, at) || SEPARATOR_LINE.test(headOf(text, at))
}

/** The text, if it is one short line that is no pattern in itself and so can only be a pattern's name. */
export function patternNameIn(text: Uint8Array, states = 2): string | undefined {
  if (text.length > MAX_NAME_BYTES) return undefined
  const name = stringOf(text, 0, text.length).trim()
  return NAME.test(name) && typeof new Detector(text, new Budget(), states).detect() === 'number' ? name : undefined
}

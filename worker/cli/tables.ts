/** JSON answers as people read them. Nothing here knows an operation, so a new member shows by itself. */

import { wordsOf } from './flag-names.ts'
import { oneLine } from './terminal.ts'

export type Row = Readonly<Record<string, unknown>>

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null && !Array.isArray(value)

const isTable = (value: unknown): value is Row[] => Array.isArray(value) && value.length > 0 && value.every(isRow)

/** A box, a size or a place. */
const isGeometry = (value: Row): boolean => Object.keys(value).every((key) => /^(?:x|y|width|height)$/.test(key))

function geometryText({ x, y, width, height }: Row): string {
  const [size, place] = [width !== undefined && `${width} x ${height}`, x !== undefined && `(${x}, ${y})`]
  return [size, place].filter(Boolean).join(' at ')
}

/** Of a fraction, such as an oscillator's heat. */
const DIGITS = 6

/** Any value on one line. */
export function cellText(value: unknown): string {
  if (value === undefined) return ''
  if (value === null) return 'none'
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (Array.isArray(value)) return value.map(cellText).join(', ')
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)))
  if (!isRow(value)) return oneLine(String(value))
  if (isGeometry(value)) return geometryText(value)
  if ('apgcode' in value && 'count' in value) return `${value.count} ${cellText(value.name ?? value.apgcode)}`
  return Object.entries(value)
    .map(([name, member]) => `${wordsOf(name)} ${cellText(member)}`)
    .join(', ')
}

/** The members of an object within a row become the row's own. */
const flatten = (row: Row): Row =>
  Object.fromEntries(
    Object.entries(row).flatMap(([name, value]) =>
      isRow(value) && !isGeometry(value) ? Object.entries(flatten(value)) : [[name, value]],
    ),
  )

/** In the order that the rows have them, except that lists, which are long, come last. */
function columnsOf(rows: readonly Row[]): string[] {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row).filter((name) => row[name] !== undefined)))]
  const isList = (name: string): number => Number(rows.some((row) => Array.isArray(row[name])))
  return names.sort((a, b) => isList(a) - isList(b))
}

const isNumeric = (text: string): boolean => /^-?[\d.]*$/.test(text)

export function tableText(given: readonly Row[]): string {
  const rows = given.map(flatten)
  if (rows.length === 0) return ''
  const columns = columnsOf(rows).map((name) => {
    const cells = [wordsOf(name), ...rows.map((row) => cellText(row[name]))]
    const width = cells.reduce((most, cell) => Math.max(most, cell.length), 0)
    const isRight = cells.slice(1).every(isNumeric)
    return cells.map((cell) => (isRight ? cell.padStart(width) : cell.padEnd(width)))
  })
  const lineAt = (index: number): string => columns.map((cells) => cells[index]).join('  ')
  return Array.from({ length: rows.length + 1 }, (_, index) => lineAt(index).trimEnd()).join('\n')
}

/** RFC 4180. A spreadsheet would run text that starts as a formula does, so that gets an apostrophe. */
function csvCell(value: unknown): string {
  const text = cellText(value)
  const inert = /^[=+@-]./.test(text) && !isNumeric(text) ? `'${text}` : text
  return /[",]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert
}

export function csvText(given: readonly Row[]): string {
  const rows = given.map(flatten)
  const names = columnsOf(rows)
  return [names, ...rows.map((row) => names.map((name) => row[name]))]
    .map((cells) => cells.map(csvCell).join(','))
    .join('\n')
}

/** A line for each member, then a table for each that is a list of objects. */
export function recordText(record: Row): string {
  const isEmpty = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.length === 0)
  const members = Object.entries(flatten(record)).filter(([, value]) => !isEmpty(value))
  const figures = members.filter(([, value]) => !isTable(value))
  const width = Math.max(...figures.map(([name]) => wordsOf(name).length))
  const lines = figures.map(([name, value]) => `${wordsOf(name).padEnd(width)}  ${cellText(value)}`)
  const tables = members.flatMap(([name, value]) => (isTable(value) ? `${wordsOf(name)}:\n${tableText(value)}` : []))
  return [lines.join('\n'), ...tables].join('\n\n')
}

/** One row to a line, in a form that reads back as a board. */
export const boardText = (board: readonly unknown[]): string =>
  `[${board.map((row) => JSON.stringify(row)).join(',\n ')}]`

/** The cells of an answer or a frame, in whichever member they are; undefined if there are none. */
export function cellsText({ board, points, pattern }: Row): string | undefined {
  if (Array.isArray(board)) return boardText(board)
  if (Array.isArray(points)) return points.map((point) => point.join(' ')).join('\n')
  return typeof pattern === 'string' ? pattern : undefined
}

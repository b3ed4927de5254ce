/** A report as a learner reads it, and as a row of a teacher's table. Rows and columns count from 0. */

import type { Board } from '../../exercises/board.ts'
import { EDGES_OF } from '../../operations/exercises.ts'
import type { Row } from '../tables.ts'
import type { Diagnosis, Grade, Status } from './grade.ts'
import type { Report } from './test-solution.ts'

const LABELS: Readonly<Record<Status, string>> = {
  passed: 'passed',
  wrong: 'wrong cells',
  crashed: 'crashed',
  'timed-out': 'timed out',
  'not-a-board': 'not a board',
  'returned-board': 'not in place',
  'changed-input': 'changed its input',
}

/** A screenful. `--json` has the rest. */
const SHOWN = { groups: 6, names: 4, differences: 4, printedLines: 10, side: 30 }

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

const sizeText = (board: Board): string =>
  `${counted(board.length, 'row')} × ${counted(board[0]?.length ?? 0, 'column')}`

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`)

const firstOf = (lines: readonly string[], most: number, total = lines.length): string[] =>
  total <= most ? [...lines] : [...lines.slice(0, most), `and ${total - most} more`]

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>()
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item])
  return [...groups.values()]
}

const failedIn = ({ cases }: Grade) => cases.filter(({ status }) => status !== 'passed')

/** The cases that failed in one way go together. */
function failuresText(report: Report): string[] {
  return groupBy(failedIn(report), ({ status }) => status).map((failed) => {
    const lines = groupBy(failed, ({ detail = '' }) => detail).map((group) => {
      const names = firstOf(
        group.map(({ name }) => `- ${name}`),
        SHOWN.names,
      )
      return [...(group[0].detail?.split('\n') ?? []), ...names]
    })
    const more = lines.length > SHOWN.groups ? [`and in ${counted(lines.length - SHOWN.groups, 'other way')}`] : []
    const heading = `${counted(failed.length, 'case')}: ${LABELS[failed[0].status]}`
    return [heading, ...indented([...lines.slice(0, SHOWN.groups).flat(), ...more])].join('\n')
  })
}

function boardLines(title: string, board: Board, isWrong = (_x: number, _y: number) => false): string[] {
  if (!board[0]?.length) return [title, JSON.stringify(board)]
  if (Math.max(board.length, board[0].length) > SHOWN.side) return [title, sizeText(board)]
  const rowText = (row: readonly number[], y: number): string =>
    row.map((cell, x) => `${cell}${isWrong(x, y) ? '*' : ' '}`).join('')
  return [title, ...board.map(rowText)]
}

/** Side by side if they fit in 80 columns, and else one below another. */
function panelsText(panels: readonly string[][]): string {
  const widths = panels.map((lines) => Math.max(...lines.map((line) => line.length)) + 3)
  if (widths.reduce((sum, width) => sum + width) > 80) return panels.map((lines) => lines.join('\n')).join('\n\n')
  const length = Math.max(...panels.map((lines) => lines.length))
  return Array.from({ length }, (_, y) => panels.map((lines, i) => (lines[y] ?? '').padEnd(widths[i])).join('')).join(
    '\n',
  )
}

function failureText({ cases, failure, diagnosis }: Report): string[] {
  if (!failure) return []
  const { board, generations, expected, actual, printed } = failure
  const { differences = [], differenceCount = 0, wrongSize } = diagnosis ?? {}
  const isWrong = (x: number, y: number): boolean => differences.some((cell) => cell.x === x && cell.y === y)
  const panels = [boardLines('Given', board), boardLines('Expected', expected)]
  if (actual) panels.push(boardLines('Yours', actual, isWrong))
  const wrongCells = differences.map((cell) =>
    `* Row ${cell.y}, column ${cell.x} is ${cell.actual}, not ${cell.expected}. ${cell.explanation ?? ''}`.trim(),
  )
  const prints = printed.trimEnd().split('\n').slice(-SHOWN.printedLines)
  return [
    `For example: ${cases[failure.case].name} (${counted(generations, 'generation')})`,
    panelsText(panels),
    wrongSize && actual ? `Yours is ${sizeText(actual)}, not ${sizeText(expected)}.` : '',
    firstOf(wrongCells, SHOWN.differences, Number(differenceCount)).join('\n'),
    printed.trim() && ['It printed, at the end:', ...indented(prints)].join('\n'),
  ]
}

function diagnosisText({ causes, rivals = [], correctUnder = [] }: Diagnosis): string[] {
  const others = Object.entries(EDGES_OF).filter(([, edges]) => correctUnder.includes(edges))
  const heading = causes.length === 1 ? 'This mistake gives' : 'Together, these mistakes give'
  const named = [`${heading} exactly your boards:`, ...indented(causes.map((one) => `${one.id}: ${one.explanation}`))]
  return [
    causes.length > 0 ? named.join('\n') : 'No mistake that the checker knows gives exactly your boards.',
    ...rivals.map((set) => `So would ${set.map(({ id }) => id).join(' with ')}.`),
    ...others.map(([exercise, edges]) => `Your boards are right for ${edges} edges, as in the ${exercise} exercise.`),
  ]
}

export function reportText(report: Report): string {
  const { source, exercise, passed, total, unusable, diagnosis } = report
  const sections = [
    `${source}: ${passed} of ${total} cases of the ${exercise} exercise pass.`,
    unusable ?? '',
    ...failuresText(report),
    ...failureText(report),
    ...(diagnosis ? diagnosisText(diagnosis) : []),
  ]
  return sections.filter(Boolean).join('\n\n').replace(/ +$/gm, '')
}

export function reportRow(report: Report): Row {
  const { source, exercise, correct, passed, total, unusable, diagnosis } = report
  const failures = groupBy(failedIn(report), ({ status }) => status).map(
    (failed) => `${failed.length} ${failed[0].status}`,
  )
  return {
    source,
    exercise,
    result: correct ? 'pass' : 'fail',
    passed,
    total,
    mistakes: diagnosis?.causes.map(({ id }) => id).join(', ') ?? '',
    notes: unusable?.split('\n', 2).join(' ') ?? failures.join(', '),
  }
}

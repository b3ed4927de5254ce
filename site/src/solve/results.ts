/** A run as part of the page: the count, the smallest case that fails, and the API's diagnosis. */

import type { Edges } from '../../../worker/api-types.ts'
import { boardFigure } from '../check/board-figure.ts'
import { comparisonOf } from '../check/comparison.ts'
import { diagnosisOf } from '../check/diagnosis.ts'
import { askVerdict, type Board, type Verdict } from '../check/verdict.ts'
import { counted, LABELS, withCode } from '../check/words.ts'
import { ApiError } from '../player/api.ts'
import { make } from '../playground/dom.ts'
import type { Fault } from './outcome.ts'
import type { Result, Run } from './run.ts'

/** Of all the boards sent for a diagnosis. As JSON, they fit the free plan's limit on a body. */
const MAX_SENT_CELLS = 50_000

const areaOf = (board: Board): number => board.length * (board[0]?.length ?? 0)

const bySize = ({ case: a }: Result, { case: b }: Result): number =>
  areaOf(a.board) - areaOf(b.board) || a.generations - b.generations

const actualOf = ({ outcome, case: { expected } }: Result): Board =>
  outcome.type === 'wrong' ? outcome.actual : expected

/** The cases that gave a board, the smallest first. The right ones are evidence too: they rule mistakes out. */
function evidenceOf({ results }: Run): Result[] {
  let cells = 0
  return results
    .filter(({ outcome }) => outcome.type !== 'fault')
    .sort(bySize)
    .filter((result) => {
      const size = areaOf(result.case.board) + areaOf(actualOf(result))
      if (cells + size > MAX_SENT_CELLS) return false
      cells += size
      return true
    })
}

export type Diagnosis = { readonly verdict: Verdict; readonly about: Result } | { readonly excuse: string }

/** @returns Nothing if no board is wrong. */
export async function diagnose(run: Run, edges: Edges, signal: AbortSignal): Promise<Diagnosis | undefined> {
  if (!run.results.some(({ outcome }) => outcome.type === 'wrong')) return undefined
  const evidence = evidenceOf(run)
  if (!evidence.some(({ outcome }) => outcome.type === 'wrong')) {
    return { excuse: 'Your output is too large for its mistake to be looked for.' }
  }
  const cases = evidence.map((result) => {
    const { board, generations } = result.case
    return { board, generations, actual: actualOf(result) }
  })
  try {
    const verdict = await askVerdict({ edges, cases }, signal)
    return { verdict, about: evidence[verdict.case ?? 0] }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    const isOffline = error.code === 'unreachable'
    const reason = isOffline
      ? 'the server could not be reached. Check your connection'
      : 'the server could not do it now. Wait a moment'
    return { excuse: `The mistake was not looked for, because ${reason} and run again.` }
  }
}

function printsOf(title: string, printed: string): Node[] {
  if (!printed) return []
  const text = make('pre', { tabIndex: 0, role: 'group', ariaLabel: title }, printed)
  return [make('div', { className: 'stack prints' }, make('b', {}, title), text)]
}

function faultCard({ title, message, line }: Fault, code: string, goToLine: (line: number) => void): Node {
  const card = make('div', { className: 'cause stack' }, make('h4', { className: 'heading' }, title))
  card.append(make('p', {}, ...withCode(message)))
  if (line) {
    const button = make('button', { type: 'button', onclick: () => goToLine(line) }, `Line ${line}`)
    card.append(
      make('p', { className: 'row line' }, button, make('code', {}, code.split('\n')[line - 1]?.trim() ?? '')),
    )
  }
  return card
}

/** A case that is named for the mistake it was made to catch goes unnamed: another mistake may have failed it. */
function caseLine(lead: string, { case: { name, generations, exposes } }: Result): Node {
  const length = generations === 1 ? '' : `, for ${counted(generations, 'generation')}`
  return make('p', {}, exposes ? `${lead}${length}:` : `${lead}: “${name}”${length}.`)
}

const smallest = (run: Run, type: string): Result | undefined =>
  run.results.filter(({ outcome }) => outcome.type === type).sort(bySize)[0]

/** The fault to show. One that ended the run comes first, since it explains the cases that did not run. */
export function firstFaultOf(run: Run): { readonly fault: Fault; readonly result?: Result } | undefined {
  if (run.fault) return { fault: run.fault }
  const result = run.results.length < run.total ? run.results.at(-1) : smallest(run, 'fault')
  return result?.outcome.type === 'fault' ? { fault: result.outcome.fault, result } : undefined
}

export function summaryOf({ fault, results, total }: Run): string {
  if (fault) return 'No case could run'
  const passed = results.filter(({ outcome }) => outcome.type === 'right').length
  if (passed === total) return `All ${total} cases pass`
  const unrun = results.length < total ? `, and ${total - results.length} did not run` : ''
  return `${passed} of ${total} cases ${passed === 1 ? 'passes' : 'pass'}${unrun}`
}

export interface Showing {
  readonly code: string
  readonly edges: Edges
  readonly diagnosis?: Diagnosis
  goToLine(line: number): void
}

function wrongBoardOf(run: Run, { edges, diagnosis }: Showing): Node[] {
  const found = diagnosis && 'verdict' in diagnosis ? diagnosis : undefined
  const result = found?.about ?? smallest(run, 'wrong')
  if (!result) return []
  const { board: input, expected } = result.case
  const explained = found?.verdict.differences ?? []
  return [
    caseLine('The smallest case with a wrong answer', result),
    ...comparisonOf({ input, actual: actualOf(result), expected, edges, explained }),
    ...(found ? diagnosisOf(found.verdict) : []),
    ...(diagnosis && 'excuse' in diagnosis ? [make('p', { role: 'alert' }, diagnosis.excuse)] : []),
    ...printsOf('Printed in this case', result.printed),
  ]
}

export function resultsOf(run: Run, showing: Showing): Node[] {
  const first = firstFaultOf(run)
  const wrongBoard = wrongBoardOf(run, showing)
  const isRight = !first && wrongBoard.length === 0
  const nodes: Node[] = [make('h3', { className: `headline ${isRight ? 'right' : 'mistaken'}` }, summaryOf(run))]
  if (first) nodes.push(faultCard(first.fault, showing.code, showing.goToLine))
  if (first?.result) {
    nodes.push(
      caseLine('The case in which it happened', first.result),
      make('div', { className: 'boards' }, boardFigure(LABELS.board, first.result.case.board).figure),
      ...printsOf('Printed in this case', first.result.printed),
    )
  }
  nodes.push(...wrongBoard, ...printsOf('Printed before the cases', run.printed))

  const printing = run.results.filter(({ printed }) => printed)
  if (printing.length > 0) {
    const all = printing.flatMap(({ case: { name }, printed }) => printsOf(name, printed))
    const summary = make('summary', {}, `All that was printed, in ${counted(printing.length, 'case')}`)
    nodes.push(make('details', { open: isRight }, summary, make('div', { className: 'stack all-prints' }, ...all)))
  }
  return nodes
}

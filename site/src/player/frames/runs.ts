/** Live cells as horizontal runs, sorted by y and then x, and their RLE. */

import { sidesIn, type World } from '../api.ts'
import type { Box, Cell } from '../geometry.ts'

export type Run = readonly [x: bigint, y: bigint, length: bigint, state: number]

/** RLE puts (0, 0) in the middle of a finite grid, and the API at its top left. */
const half = (side = 0): bigint => BigInt(side) / 2n

/** States from 1 are `A` to `X`, and each prefix from `p` on adds 24. */
const LETTERS = 24
const [A, O] = [65, 111]

const symbolOf = (state: number): string =>
  String.fromCharCode(O + (state - 1) / LETTERS, A + ((state - 1) % LETTERS)).replace('o', '')

/** Under two states, `o` stands for `A`. */
const STATE_OF: Record<string, number> = { o: 1 }
for (let state = 1; state < 256; state++) STATE_OF[symbolOf(state)] = state

/** Reads RLE as the API writes it, and no other. */
export function readRuns(rle: string): Run[] {
  const [, posX = '0', posY = '0'] = /Pos=(-?\d+),(-?\d+)/.exec(rle) ?? []
  const [, header = '', body = ''] = /^(x = .*)\n([^!]*)/m.exec(rle) ?? []
  const { width, height } = sidesIn(header)
  const left = BigInt(posX) + half(width)
  let [x, y] = [left, BigInt(posY) + half(height)]
  const runs: Run[] = []
  for (const [, digits, symbol] of body.matchAll(/(\d*)([p-y]?\S)/g)) {
    const count = digits ? BigInt(digits) : 1n
    if (STATE_OF[symbol]) runs.push([x, y, count, STATE_OF[symbol]])
    if (symbol === '$') [x, y] = [left, y + count]
    else x += count
  }
  return runs
}

export function boundsOf(runs: readonly Run[]): Box | null {
  if (runs.length === 0) return null
  let [left, top] = runs[0]
  let right = left
  for (const [x, , length] of runs) {
    if (x < left) left = x
    if (x + length > right) right = x + length
  }
  return { x: left, y: top, width: right - left, height: runs[runs.length - 1][1] - top + 1n }
}

/** A file that carries the cells' place, the rule and the grid. */
export function writeRuns(
  runs: readonly Run[],
  { rule, grid, width, height, states, ruleFile = '' }: World,
  generation = 0n,
): string {
  const box = boundsOf(runs) ?? { x: half(width), y: half(height), width: 0n, height: 0n }
  const repeat = (count: bigint, symbol: string): string => (count > 1n ? count + symbol : count ? symbol : '')
  let [column, row, body] = [box.x, box.y, '']
  let joined = 0n
  runs.forEach(([x, y, length, state], i) => {
    body += repeat(y - row, '$') + repeat(x - (y > row ? box.x : column), states ? '.' : 'b')
    column = x + length
    row = y
    joined += length
    // `setCell` leaves runs that touch apart.
    const next = runs[i + 1]
    if (next?.[0] === column && next[1] === y && next[3] === state) return
    body += repeat(joined, states ? symbolOf(state) : 'o')
    joined = 0n
  })
  const header = `x = ${box.width}, y = ${box.height}, rule = ${rule}${grid ? `:${grid}` : ''}`
  const history = rule.endsWith('History') ? '#C history=true\n' : ''
  return `#CXRLE Pos=${box.x - half(width)},${box.y - half(height)}${generation ? ` Gen=${generation}` : ''}\n${history}${header}\n${body}!${ruleFile && `\n${ruleFile}`}`
}

/** The index of the first run that starts after a cell. */
function indexAfter(runs: readonly Run[], { x, y }: Cell): number {
  let [low, high] = [0, runs.length]
  while (low < high) {
    const middle = (low + high) >> 1
    const [runX, runY] = runs[middle]
    if (runY < y || (runY === y && runX <= x)) low = middle + 1
    else high = middle
  }
  return low
}

export function stateIn(runs: readonly Run[], cell: Cell): number {
  const run = runs[indexAfter(runs, cell) - 1]
  return run?.[1] === cell.y && cell.x < run[0] + run[2] ? run[3] : 0
}

export function setCell(runs: Run[], cell: Cell, state: number): void {
  const { x, y } = cell
  const index = indexAfter(runs, cell)
  const old = stateIn(runs, cell)
  const [start, , length] = old ? runs[index - 1] : [x, y, 1n]
  const parts: Run[] = [
    [start, y, x - start, old],
    [x, y, 1n, state],
    [x + 1n, y, start + length - x - 1n, old],
  ]
  runs.splice(old ? index - 1 : index, old ? 1 : 0, ...parts.filter((part) => part[2] && part[3]))
}

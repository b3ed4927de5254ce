/** Live cells as horizontal runs, sorted by y and then x, and their RLE. */

import type { World } from '../api.ts'
import type { Box, Cell } from '../geometry.ts'

export type Run = readonly [x: bigint, y: bigint, length: bigint]

/** RLE puts (0, 0) in the middle of a finite grid, and the API at its top left. */
const half = (side: number | string = 0): bigint => BigInt(side) / 2n

/** Reads RLE as the API writes it, and no other. */
export function readRuns(rle: string): Run[] {
  const [, posX = '0', posY = '0'] = /Pos=(-?\d+),(-?\d+)/.exec(rle) ?? []
  const [, header = '', body = ''] = /^(x = .*)\n([^!]*)/m.exec(rle) ?? []
  const [, width, height = width] = /:[A-Z](\d+)[^,]*(?:,(\d+))?/.exec(header) ?? []
  const left = BigInt(posX) + half(width)
  let [x, y] = [left, BigInt(posY) + half(height)]
  const runs: Run[] = []
  for (const [, digits, symbol] of body.matchAll(/(\d*)([bo$])/g)) {
    const count = digits ? BigInt(digits) : 1n
    if (symbol === 'o') runs.push([x, y, count])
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
export function writeRuns(runs: readonly Run[], { rule, grid, width, height }: World): string {
  const box = boundsOf(runs) ?? { x: half(width), y: half(height), width: 0n, height: 0n }
  const repeat = (count: bigint, symbol: string): string => (count > 1n ? count + symbol : count ? symbol : '')
  let [column, row, body] = [box.x, box.y, '']
  for (const [x, y, length] of runs) {
    body += repeat(y - row, '$') + repeat(x - (y > row ? box.x : column), 'b') + repeat(length, 'o')
    column = x + length
    row = y
  }
  const header = `x = ${box.width}, y = ${box.height}, rule = ${rule}${grid ? `:${grid}` : ''}`
  return `#CXRLE Pos=${box.x - half(width)},${box.y - half(height)}\n${header}\n${body}!`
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

export function hasCell(runs: readonly Run[], cell: Cell): boolean {
  const run = runs[indexAfter(runs, cell) - 1]
  return run?.[1] === cell.y && cell.x < run[0] + run[2]
}

export function setCell(runs: Run[], cell: Cell, alive: boolean): void {
  if (hasCell(runs, cell) === alive) return
  const { x, y } = cell
  const index = indexAfter(runs, cell)
  const [before, after] = [runs[index - 1], runs[index]]
  if (alive) {
    const left = before?.[1] === y && before[0] + before[2] === x ? before[2] : 0n
    const right = after?.[1] === y && after[0] === x + 1n ? after[2] : 0n
    runs.splice(left ? index - 1 : index, Number(left > 0n) + Number(right > 0n), [x - left, y, left + 1n + right])
    return
  }
  const [start, , length] = before
  const parts: Run[] = [
    [start, y, x - start],
    [x + 1n, y, start + length - x - 1n],
  ]
  runs.splice(index - 1, 1, ...parts.filter((part) => part[2] > 0n))
}

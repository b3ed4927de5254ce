export interface Rule {
  survivals: number[]
  births: number[]
  states: number
}

export function nextState(state: number, neighbours: number, rule: Rule) {
  if (state === 0) return rule.births.includes(neighbours) ? 1 : 0
  if (state === 1 && rule.survivals.includes(neighbours)) return 1
  return (state + 1) % rule.states
}

export function summedAreas(board: number[][]): number[][] {
  const sums = [Array(board[0].length + 1).fill(0)]
  for (const [y, row] of board.entries()) {
    let inRow = 0
    sums.push([0])
    for (const [x, cell] of row.entries()) {
      inRow += cell
      sums[y + 1].push(sums[y][x + 1] + inRow)
    }
  }
  return sums
}

export function countIn(sums: number[][], x: number, y: number, side: number): number {
  const [right, bottom] = [x + side, y + side]
  return sums[bottom][right] - sums[y][right] - sums[bottom][x] + sums[y][x]
}

export function gameOfLife(board: number[][]): void {
  for (let y = 0; y < board.length; y++) {
    for (let x = 0; x < board[y].length; x++) {
      const n = countNeighbours(board, x, y)
      const next = n === 3 || (n === 2 && board[y][x] === 1) ? 1 : 0
      board[y][x] |= next << 1
    }
  }
  for (const row of board) {
    for (let x = 0; x < row.length; x++) row[x] >>= 1
  }
}

export function countNeighbours(board: number[][], x: number, y: number) {
  let count = 0
  for (let j = y - 1; j <= y + 1; j++) {
    for (let i = x - 1; i <= x + 1; i++) {
      if (i !== x || j !== y) count += (board[j]?.[i] ?? 0) & 1
    }
  }
  return count
}

export function gameOfLife(board: number[][]): void {
  const before = board.map((row) => [...row])
  for (let y = 0; y < board.length; y++) {
    for (let x = 0; x < board[y].length; x++) {
      // The loops take in the cell itself, so start by taking it out.
      let n = -before[y][x]
      for (let j = y - 1; j <= y + 1; j++) {
        for (let i = x - 1; i <= x + 1; i++) n += before[j]?.[i] ?? 0
      }
      board[y][x] = n === 3 || (n === 2 && before[y][x] === 1) ? 1 : 0
    }
  }
}

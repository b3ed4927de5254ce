const dead, alive, born, dying = 0, 1, 2, 3

func gameOfLife(board [][]int) {
	for y, row := range board {
		for x, cell := range row {
			n := countNeighbours(board, x, y)
			if cell == dead && n == 3 {
				row[x] = born
			} else if cell == alive && n != 2 && n != 3 {
				row[x] = dying
			}
		}
	}
	for _, row := range board {
		for x, cell := range row {
			if cell == born {
				row[x] = alive
			} else if cell == dying {
				row[x] = dead
			}
		}
	}
}

// Counts the neighbours that were alive when the generation began.
func countNeighbours(board [][]int, x, y int) int {
	count := 0
	for j := y - 1; j <= y+1; j++ {
		for i := x - 1; i <= x+1; i++ {
			inside := j >= 0 && j < len(board) && i >= 0 && i < len(board[j])
			if !inside || (i == x && j == y) {
				continue
			}
			if board[j][i] == alive || board[j][i] == dying {
				count++
			}
		}
	}
	return count
}

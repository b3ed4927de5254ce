func getGeneration(cells [][]int, generations int) [][]int {
	board := crop(cells)
	for i := 0; i < generations; i++ {
		board = crop(step(grow(board)))
	}
	return board
}

// Adds a ring of dead cells.
func grow(board [][]int) [][]int {
	return build(len(board[0])+2, len(board)+2, func(x, y int) bool {
		return at(board, x-1, y-1) == 1
	})
}

func step(board [][]int) [][]int {
	return build(len(board[0]), len(board), func(x, y int) bool {
		// The loops take in the cell itself, so start by taking it out.
		n := -board[y][x]
		for j := y - 1; j <= y+1; j++ {
			for i := x - 1; i <= x+1; i++ {
				n += at(board, i, j)
			}
		}
		return n == 3 || (n == 2 && board[y][x] == 1)
	})
}

// Cuts the board down to the box around its live cells.
func crop(board [][]int) [][]int {
	left, right, top, bottom := -1, -1, -1, -1
	for y, row := range board {
		for x, cell := range row {
			if cell == 0 {
				continue
			}
			if top < 0 {
				top, left = y, x
			}
			if x < left {
				left = x
			}
			if x > right {
				right = x
			}
			bottom = y
		}
	}
	if top < 0 {
		return [][]int{{}}
	}
	return build(right-left+1, bottom-top+1, func(x, y int) bool {
		return board[top+y][left+x] == 1
	})
}

func at(board [][]int, x, y int) int {
	if y < 0 || y >= len(board) || x < 0 || x >= len(board[y]) {
		return 0
	}
	return board[y][x]
}

func build(width, height int, isAlive func(x, y int) bool) [][]int {
	board := make([][]int, height)
	for y := range board {
		board[y] = make([]int, width)
		for x := range board[y] {
			if isAlive(x, y) {
				board[y][x] = 1
			}
		}
	}
	return board
}

DEAD, ALIVE, BORN, DYING = 0, 1, 2, 3


class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        for y, row in enumerate(board):
            for x, cell in enumerate(row):
                n = count_neighbours(board, x, y)
                if cell == DEAD:
                    row[x] = BORN if n == 3 else DEAD
                else:
                    row[x] = ALIVE if n in (2, 3) else DYING
        for row in board:
            for x, cell in enumerate(row):
                row[x] = 1 if cell in (ALIVE, BORN) else 0


def count_neighbours(board, x, y):
    """Counts the neighbours that were alive when the generation began."""
    # The ranges stop at 0, since board[-1] would be the last row.
    return sum(
        board[j][i] in (ALIVE, DYING)
        for j in range(max(y - 1, 0), min(y + 2, len(board)))
        for i in range(max(x - 1, 0), min(x + 2, len(board[j])))
        if (i, j) != (x, y)
    )

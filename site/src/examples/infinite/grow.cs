using System;
using System.Linq;

public class ConwayLife {
  public static int[,] GetGeneration(int[,] cells, int generation) {
    int[,] board = Crop(cells);
    for (int i = 0; i < generation; i++) board = Crop(Step(Grow(board)));
    return board;
  }

  // Adds a ring of dead cells.
  static int[,] Grow(int[,] board) =>
    Build(Width(board) + 2, Height(board) + 2,
      (x, y) => At(board, x - 1, y - 1));

  static int[,] Step(int[,] board) =>
    Build(Width(board), Height(board), (x, y) => {
      // The loops take in the cell itself, so start by taking it out.
      int n = -board[y, x];
      for (int j = y - 1; j <= y + 1; j++) {
        for (int i = x - 1; i <= x + 1; i++) n += At(board, i, j);
      }
      return n == 3 || (n == 2 && board[y, x] == 1) ? 1 : 0;
    });

  // Cuts the board down to the box around its live cells.
  static int[,] Crop(int[,] board) {
    var live = (
      from y in Enumerable.Range(0, Height(board))
      from x in Enumerable.Range(0, Width(board))
      where board[y, x] == 1
      select new { x, y }).ToList();
    if (live.Count == 0) return new int[0, 0];
    int left = live.Min(c => c.x), right = live.Max(c => c.x);
    int top = live.Min(c => c.y), bottom = live.Max(c => c.y);
    return Build(right - left + 1, bottom - top + 1,
      (x, y) => board[top + y, left + x]);
  }

  static int Height(int[,] board) => board.GetLength(0);
  static int Width(int[,] board) => board.GetLength(1);

  static int At(int[,] board, int x, int y) =>
    y < 0 || y >= Height(board) || x < 0 || x >= Width(board)
      ? 0
      : board[y, x];

  static int[,] Build(int width, int height, Func<int, int, int> cell) {
    var board = new int[height, width];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) board[y, x] = cell(x, y);
    }
    return board;
  }
}

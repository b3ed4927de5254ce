/** Solutions as learners write them, and the steps of trying one in the page. */

export const BOUNDED = {
  JavaScript: `var gameOfLife = function(board) {
  const old = board.map(row => [...row])
  for (y = 0; y < board.length; y++) {
    for (let x = 0; x < board[0].length; x++) {
      let n = -old[y][x]
      for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) n += old[y + dy]?.[x + dx] ?? 0
      board[y][x] = n === 3 || (n === 2 && old[y][x]) ? 1 : 0
    }
  }
};`,
  Python: `class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        old = deepcopy(board)
        h, w = len(board), len(board[0])
        for y, x in product(range(h), range(w)):
            n = sum(old[j][i] for j in range(y - 1, y + 2) for i in range(x - 1, x + 2)
                    if 0 <= j < h and 0 <= i < w) - old[y][x]
            board[y][x] = int(n == 3 or (n == 2 and old[y][x]))`,
}

export const KATA = `from collections import Counter

def get_generation(cells, generations):
    live = {(x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell}
    for _ in range(generations):
        tally = Counter((x + i, y + j) for x, y in live for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
        live = {cell for cell, n in tally.items() if n == 3 or (n == 2 and cell in live)}
    if not live:
        return [[]]
    xs, ys = zip(*live)
    return [[int((x, y) in live) for x in range(min(xs), max(xs) + 1)] for y in range(min(ys), max(ys) + 1)]`

export const TORUS = `type Board = number[][]

export const getGeneration = (cells: Board, generations: number): Board => {
  if (generations === 0) return cells
  const at = (y: number, x: number): number => cells.at(y % cells.length)!.at(x % cells[0].length)!
  const next = cells.map((row, y) => row.map((cell, x) => {
    let n = -cell
    for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) n += at(y + dy, x + dx)
    return Number(n === 3 || (n === 2 && cell === 1))
  }))
  return getGeneration(next, generations - 1)
}`

export async function editorOf(page) {
  await page.locator('life-solve .segments').scrollIntoViewIfNeeded()
  const editor = page.locator('life-solve .cm-content')
  await editor.waitFor()
  return editor
}

export const codeIn = async (page) => (await (await editorOf(page)).locator('.cm-line').allTextContents()).join('\n')

export async function write(page, language, code) {
  await page.getByRole('radio', { name: language }).check()
  await (await editorOf(page)).click()
  await page.keyboard.press('ControlOrMeta+a')
  await (code ? page.keyboard.insertText(code) : page.keyboard.press('Delete'))
}

/** Runs what is in the editor, and gives the text of the results. */
export async function run(page) {
  const button = page.getByRole('button', { name: 'Run', exact: true })
  await button.click()
  await button.waitFor({ timeout: 100_000 })
  return page.locator('life-solve .findings').innerText()
}

export async function attempt(page, language, code) {
  await write(page, language, code)
  return run(page)
}

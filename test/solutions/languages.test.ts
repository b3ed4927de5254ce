/** `edgelife test` in the languages that need more than Node. C# runs on the .NET SDK if there is one, else on Mono. */

import { describe, expect, it } from 'vitest'
import { exerciseCases } from '../../worker/library.ts'
import { files, shell, write } from '../cli/support.ts'

function test(name, source, flags = '--timeout 60') {
  write(name, source)
  const { status, stdout, stderr } = shell(`edgelife test ${name} --count 0 --json ${flags}`)
  expect([status, stderr, files()]).toEqual([1, '', [name]])
  return JSON.parse(stdout)
}

const CASES = exerciseCases('bounded', { count: 0 })
const statusesIf = (isFaulty, status) =>
  CASES.map(({ board, expected }) => (isFaulty(board) ? status : `${board}` === `${expected}` ? 'passed' : 'wrong'))
const statusesOf = ({ cases }) => cases.map(({ status }) => status)
const isOneCell = (board) => board.flat().length === 1

/** Each template does `body`, which is on line 3, on a board of one cell. It prints, and leaves all else as it is. */
const LANGUAGES = {
  py: {
    template: (body) => `class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        if len(board) * len(board[0]) == 1: ${body}
        print("seen", len(deque(board)), end="")`,
    crash: ['board[9]', 'IndexError: list index out of range (line 3)'],
    exit: 'import os; os._exit(7)',
    loop: 'any(itertools.repeat(0))',
    returning: 'class Solution:\n    def gameOfLife(self, board): return [[0] * len(row) for row in board]',
    changing: 'def get_generation(cells, generations):\n    cells[0][:1] = [5]\n    return [[]]',
    mistyped: /^SyntaxError: .* \(line 3\)$/,
    compiler: 'python3',
  },
  go: {
    template: (body) => `package life; import "os"
func gameOfLife(board [][]int) {
	if len(board)*len(board[0]) == 1 { ${body} }
	fmt.Print("seen ", len(board))
}
func main() { os.Exit(9) }`,
    crash: ['board[9][0] = 1', 'panic: runtime error: index out of range [9] with length 1 (line 3)'],
    exit: 'os.Exit(7)',
    loop: 'for {}',
    returning: `func gameOfLife(board [][]int) (next [][]int) {
	for _, row := range board { next = append(next, make([]int, len(row))) }
	return
}`,
    changing: 'func GetGeneration(cells [][]int, n int) [][]int { cells[0] = []int{5}; return [][]int{{}} }',
    mistyped: /^It does not compile\.\nlife\.go:3: syntax error/,
    compiler: 'go',
  },
  cs: {
    template: (body) => `\ufeffnamespace Learner { public class Solution { static void Main() {}
  public void GameOfLife(int[][] board) {
    if (board.Length * board[0].Length == 1) { ${body}; }
    Console.Write("seen " + board.Count());
} } }`,
    crash: ['board[9][0] = 1', 'IndexOutOfRangeException: Index was outside the bounds of the array. (line 3)'],
    exit: 'Environment.Exit(7)',
    loop: 'while (true) {}',
    returning: 'class Solution { int[][] GameOfLife(int[][] b) => b.Select(row => new int[row.Length]).ToArray(); }',
    changing:
      'class Kata { static int[][] GetGeneration(int[][] c, int n) { c[0] = new[] { 5 }; return new int[0][]; } }',
    mistyped: /^It does not compile\.\nlife\.cs\(3,\d+\): error CS/,
    compiler: 'dotnet',
  },
}

describe.each(Object.entries(LANGUAGES))('%s', (ending, language) => {
  const [name, { template }] = [`life.${ending}`, language]

  it('reports a crash by case and line, and keeps prints apart from answers', () => {
    const [body, detail] = language.crash
    const report = test(name, template(body))
    expect(statusesOf(report)).toEqual(statusesIf(isOneCell, 'crashed'))
    expect(report.cases.find(({ status }) => status === 'crashed').detail).toBe(detail)
    expect(report.failure.printed).toBe(`seen ${report.failure.board.length}`)
    expect(report.failure.actual).toEqual(report.failure.board)
  })

  it('goes on after a case that ends the process', () => {
    const report = test(name, template(language.exit))
    expect(statusesOf(report)).toEqual(statusesIf(isOneCell, 'crashed'))
    expect(report.cases.find(({ status }) => status === 'crashed').detail).toContain('exit status 7')
  })

  it('goes on after a case that never ends', () => {
    const report = test(name, template(language.loop), '--timeout 4')
    expect(statusesOf(report)).toEqual(statusesIf(isOneCell, 'timed-out'))
  })

  it('notices a board that is returned and not changed', () => {
    const changing = CASES.findIndex(({ board, expected }) => `${board}` !== `${expected}`)
    expect(test(name, language.returning).cases[changing].status).toBe('returned-board')
  })

  it("notices that the kata's input is changed", () => {
    expect(new Set(statusesOf(test(name, language.changing)))).toEqual(new Set(['changed-input']))
  })

  it("gives a syntax error with the learner's own line", () => {
    expect(test(name, template('1 +* )')).unusable).toMatch(language.mistyped)
  })

  it('says in one line that the compiler is missing', () => {
    write(name, template('1'))
    const { status, stdout, stderr } = shell(`PATH=/nowhere "$(which node)" "$(which edgelife)" test ${name}`)
    expect([status, stdout]).toEqual([2, ''])
    expect(stderr).toMatch(new RegExp(`^edgelife: .* ${language.compiler} .*on PATH\\. Install.*\\n$`))
  })
})

it("Python: a tuple is no row in the kata, htmlize is there, and the file's own main is not run", () => {
  const source = `from preloaded import htmlize
def get_generation(cells, generations):
    print(htmlize(cells))
    return [(1, 0)]
if __name__ == "__main__":
    raise SystemExit`
  expect(test('kata.py', source).cases[0].detail).toBe(
    'Row 0 of the answer is the tuple (1, 0), not an array of cells.',
  )
})

/** The tutorial's solutions, as its pages print them, through `edgelife test`. */

import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { excerpt, withoutTypes } from '../../site/src/figures/parts/excerpt.ts'
import { exerciseCases } from '../../worker/library.ts'
import { shell, write } from '../cli/support.ts'

const EXAMPLES = join(import.meta.dirname, '../../site/src/examples')

const inEveryLanguage = (stem) => ['ts', 'js', 'py', 'go', 'cs'].map((ending) => `${stem}.${ending}`)

function printed(file) {
  const source = readFileSync(join(EXAMPLES, file.replace(/\.js$/, '.ts')), 'utf8')
  return excerpt(file.endsWith('.js') ? withoutTypes(source) : source)
}

it.each([
  ...inEveryLanguage('bounded/markers'),
  'bounded/copy.ts',
  'bounded/two-bits.ts',
  ...inEveryLanguage('infinite/grow'),
])('%s passes every exercise case', (file) => {
  const [exercise, name] = file.split('/')
  write(name, printed(file))
  const { status, stdout, stderr } = shell(`edgelife test ${name} --count 100 --timeout 60`)
  const { length } = exerciseCases(exercise, { count: 100 })
  expect(stdout + stderr).toBe(`${name}: ${length} of ${length} cases of the ${exercise} exercise pass.\n`)
  expect(status).toBe(0)
})

// `edgelife test` is more lenient than the sites: it takes a package clause, `export`, and any name for a class.
it.each([
  ['bounded/markers.ts', /^function gameOfLife\(board: number\[\]\[\]\): void \{$/m],
  ['bounded/markers.js', /^function gameOfLife\(board\) \{$/m],
  ['bounded/markers.py', /^class Solution:\n {4}def gameOfLife\(self, board: List\[List\[int\]\]\) -> None:$/m],
  ['bounded/markers.go', /^func gameOfLife\(board \[\]\[\]int\) \{$/m],
  ['bounded/markers.cs', /^public class Solution \{.*public void GameOfLife\(int\[\]\[\] board\)/ms],
  ['infinite/grow.js', /^function getGeneration\(cells, generations\) \{$/m],
  ['infinite/grow.py', /^def get_generation\(cells, generations\):$/m],
  ['infinite/grow.cs', /^public class ConwayLife \{\s+public static int\[,\] GetGeneration\(int\[,\] cells, int /m],
])("%s has its site's own signature", (file, signature) => {
  expect(printed(file)).toMatch(signature)
  expect(printed(file)).not.toMatch(/^(?:export|import|package) /m)
})

describe('the traps go wrong as the article says', () => {
  const options = { cwd: join(EXAMPLES, 'infinite'), stdio: 'pipe' }
  // -B, so that no bytecode is left among the examples.
  const python = (expression) =>
    JSON.parse(String(execFileSync('python3', ['-Bc', `from traps import *; print(${expression})`], options)))

  it('trimming leaves [[0]] of a dead board', () => {
    expect(python('crop_by_trimming([[0,0,0,0],[0,1,1,0],[0,0,1,0],[0,0,0,0]])')).toEqual([
      [1, 1],
      [0, 1],
    ])
    expect(python('crop_by_trimming([[0,0],[0,0]])')).toEqual([[0]])
  })

  it('cropping only in the loop misses generation 0', () => {
    expect(python('crop_only_in_the_loop([[0,1,1,1]], 2)')).toEqual([[1, 1, 1]])
    expect(python('crop_only_in_the_loop([[0,1,1,1]], 0)')).toEqual([[0, 1, 1, 1]])
  })

  it('recursion overflows at 1,000 generations', () => {
    expect(python('recurse([[1,1,1]], 900)')).toEqual([[1, 1, 1]])
    expect(() => python('recurse([[1,1,1]], 1000)')).toThrow('RecursionError')
  })

  it('catching IndexError wraps the left edge and not the right', () => {
    expect(python('[cell_or_dead([[1,0,1]], x, 0) for x in (-1, 3)]')).toEqual([1, 0])
  })

  it('each passes with a glider and a few generations', () => {
    const glider = '[[0,1,0],[0,0,1],[1,1,1]]'
    const around = 'sum(cell_or_dead(b, x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)) - b[y][x]'
    const catching = `(lambda b: [[int(${around} in (3, 3 - b[y][x])) for x in range(5)] for y in range(5)])`
    const calls = [
      `crop_by_trimming(step(grow(${glider})))`,
      `crop_only_in_the_loop(${glider}, 5)`,
      `recurse(${glider}, 5)`,
      `crop(${catching}(grow(${glider})))`,
    ]
    for (const call of calls) expect(python(call), call).toEqual(JSON.parse('[[1,0,1],[0,1,1],[0,1,0]]'))
  })
})

import { readFileSync } from 'node:fs'
import { app } from 'edgelife/app'
import { describe, expect, it } from 'vitest'
import { COMMANDS } from '../../worker/cli/commands/index.ts'
import { flagOf } from '../../worker/cli/flag-names.ts'
import { files, makeFolder, read, readText, shell, write } from './support.ts'

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!\n'

async function api(path, fields) {
  const response = await app.request(`/v1/${path}`, fields && { method: 'POST', body: JSON.stringify(fields) })
  expect(response.status).toBe(200)
  return new Uint8Array(await response.arrayBuffer())
}

const PARTS = { parts: [{ pattern: GLIDER }, { pattern: 'pi heptomino', x: -9, y: 4, transform: 'rot90' }] }

describe("the API's answer", () => {
  it.each([
    ['evolve acorn --generations 5206 --format none --json', 'evolve?pattern=acorn&generations=5206&format=none'],
    [
      'evolve g.rle -g 9 --window -3,-3,9,9 -f board --json',
      'evolve?generations=9&window=-3,-3,9,9&format=board',
      { pattern: GLIDER },
    ],
    ['evolve - --json < <(gzip < g.rle)', 'evolve', { pattern: GLIDER }],
    ['evolve --soup 7 --soup-size 9,5 --density .3 --json', 'evolve?soup=7&soupSize=9,5&density=.3'],
    ["evolve --part g.rle --part 'pi heptomino x=-9 y=4 transform=rot90' --json", 'evolve', PARTS],
    [`evolve --parts '${JSON.stringify(PARTS.parts)}' --json`, 'evolve', PARTS],
    ['evolve --parts parts.json --json', 'evolve', PARTS],
    [
      "check --case 'board=[[1]] actual=[[0]]' --edges dead --json",
      'check',
      { cases: [{ board: [[1]], actual: [[0]] }], edges: 'dead' },
    ],
    ['analyze pulsar --details --json', 'analyze?pattern=pulsar&details=true'],
    ['analyze pulsar --details true --json', 'analyze?pattern=pulsar&details=true'],
    ['analyze --details=true pulsar --json', 'analyze?pattern=pulsar&details=true'],
    ['patterns --classic false gun --json', 'patterns?q=gun&classic=false'],
    ['render acorn --start 50 --gridlines=false', 'render.svg?pattern=acorn&start=50&gridlines=false'],
    ['frames acorn --start 100 --count 3 --resume --json', 'frames?pattern=acorn&start=100&count=3&resume=true'],
    ['analyze xq4_153 --integers string --json', 'analyze?pattern=xq4_153&integers=string'],
    ["check '[[1]]' --actual '[[0]]' --edges dead --json", 'check', { board: [[1]], actual: [[0]], edges: 'dead' }],
    ['patterns glider gun --json', 'patterns?q=glider+gun'],
    ['patterns --name pulsar --json', 'patterns/pulsar'],
    ['strip acorn --start 50 --changes previous', 'strip.svg?pattern=acorn&start=50&changes=previous'],
    ['chart acorn --start 50 --count 9', 'chart.svg?pattern=acorn&start=50&count=9'],
    ['analyze /object/xq4_153/b3s23 --json', 'analyze?pattern=/object/xq4_153/b3s23'],
    ['render acorn --start 50 --no-gridlines', 'render.svg?pattern=acorn&start=50&gridlines=false'],
  ])('is printed by %s', async (line, path, fields) => {
    write('g.rle', GLIDER)
    write('parts.json', JSON.stringify(PARTS.parts))
    expect(shell(`edgelife ${line}`)).toMatchObject({ status: 0, stderr: '', bytes: await api(path, fields) })
  })

  it.each([
    ...['rle', 'cells', 'lif', 'mc'].map((ending) => ['evolve', ending, `evolve.${ending}`]),
    ['evolve', 'json', 'evolve'],
    ['strip', 'png', 'strip.png'],
    ...['svg', 'png', 'gif'].map((ending) => ['render', ending, `render.${ending}`]),
  ])('is what %s writes to a .%s file', async (command, ending, path) => {
    expect(shell(`edgelife ${command} glider --output out.${ending}`)).toMatchObject({ status: 0, stdout: '' })
    expect(read(`out.${ending}`)).toEqual(await api(`${path}?pattern=glider`))
    expect(files()).toEqual([`out.${ending}`])
  })
})

it.each(COMMANDS)('$name has a flag for each field, and examples that run', ({ name, fields, examples }) => {
  const { stdout } = shell(`edgelife ${name} --help`)
  const flags = Object.keys(fields.shape).flatMap((field) => (field === 'pattern' ? [] : flagOf(field)))
  expect(stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags))
  makeFolder('class')
  for (const file of ['solution.js', 'class/one.js']) write(file, 'function gameOfLife(board) {}')
  write('life.js', "console.log('0')")
  for (const example of examples) {
    expect(shell(`edgelife ${example}`).stderr).toMatch(name === 'play' ? /play needs a terminal/ : /^$/)
  }
})

it("prints what the manual's page shows", () => {
  const page = readFileSync(new URL('../../site/src/content/docs/manual/command-line.mdx', import.meta.url), 'utf8')
  const examples = [...page.matchAll(/```sh\n([^`]*)```(?:\n\n```text title="Output"\n([^`]*)```)?/g)]
  expect(examples.filter(([, , stdout]) => stdout).length).toBeGreaterThan(2)
  for (const [, line, stdout] of examples) expect(shell(line)).toMatchObject({ status: 0, ...(stdout && { stdout }) })
})

describe('several patterns', () => {
  it('make one table, without one that is refused', () => {
    write('bad.rle', 'x = 3, y = 3\nb?o!')
    const { status, stdout, stderr } = shell('edgelife analyze blinker bad.rle diehard')
    expect(stdout).toMatch(/^source +kind .*lifespan.*\nblinker +oscillator .*\ndiehard +dies .* 130\b.*\n$/)
    expect(stderr).toMatch(/^edgelife: bad\.rle: Line 2, column 2: .*\n$/)
    expect(status).toBe(2)
  })

  it('keep their places among the lines of JSON', () => {
    const lines = shell('edgelife analyze blinker glidr block --json').stdout.trim().split('\n')
    const kinds = lines.map((line) => JSON.parse(line)).map(({ kind, code }) => kind ?? code)
    expect(kinds).toEqual(['oscillator', 'unknown-pattern', 'still-life'])
  })

  it('make CSV in which a name stays text', () => {
    write('=a,b.rle', GLIDER)
    shell('edgelife frames =a,b.rle block --count 1 --output t.csv')
    expect(readText('t.csv')).toBe(
      `source,generation,population,bounds\n"'=a,b.rle",0,5,"3 x 3 at (0, 0)"\nblock,0,4,"2 x 2 at (0, 0)"\n`,
    )
  })
})

it('evolve writes the board of one pattern to a .csv file', () => {
  shell('edgelife evolve glider --generations 0 --output board.csv')
  expect(readText('board.csv')).toBe('0,1,0\n0,0,1\n1,1,1\n')
})

it('check exits with 1 for a wrong board, and names the mistake', () => {
  write('board.txt', '0 1 0\n0 1 0\n0 1 0\n')
  const { status, stdout } = shell('edgelife check board.txt - --edges dead < board.txt')
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^4 cells are wrong.*unchanged: /s)])
})

describe('an error is one line', () => {
  it.each([
    ['evolve missing.rle', 'Cannot read missing.rle: no such file'],
    ['evolve folder', 'folder is a directory'],
    ['evolve kept.rle/inner.rle', 'Cannot read kept.rle/inner.rle: not a directory'],
    ['evolve - < folder', 'Cannot read standard input'],
    ['evolve glidr', 'Did you mean glider?'],
    ['evolve', 'no cells'],
    ['evolv', 'Did you mean evolve?'],
    ['evolve glider --generatons 3', 'Did you mean --generations?'],
    ['evolve glider block --generations x', '--generations is "x"'],
    ['evolve glider --generations', 'argument missing'],
    ["evolve --part 'glider z=1'", 'There is no field "z"'],
    ['evolve glider --output a.png', 'evolve writes .rle'],
    ['evolve glider --output nowhere/a.rle', 'Cannot write nowhere/a.rle'],
    ['evolve glider --format board --output kept.rle', 'Leave --format out'],
    ['evolve glider block --output kept.rle', 'one table'],
    ['evolve gosper-glider-gun -g 1e18 --output kept.rle', 'these would fit: macrocell'],
    ['evolve glider > /dev/full', 'no space left'],
    ['render glider --count 3 --output a.png', '--count is not for png'],
    ['check - - --edges dead', 'only once'],
  ])('%s', (line, words) => {
    makeFolder('folder')
    write('kept.rle', GLIDER)
    const { status, stdout, stderr } = shell(`edgelife ${line}`)
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^edgelife: .*\n$/)])
    expect(stderr).toContain(words)
    expect([files(), readText('kept.rle')]).toEqual([['folder', 'kept.rle'], GLIDER])
  })

  it('and leaves the old file, when writing fails half way', () => {
    write('kept.cells', 'O')
    const { status, stderr } = shell('ulimit -f 1; edgelife evolve acorn -g 1000 --output kept.cells')
    expect([status, stderr]).toEqual([2, 'edgelife: Cannot write kept.cells: file too large.\n'])
    expect([files(), readText('kept.cells')]).toEqual([['kept.cells'], 'O'])
  })

  it('or none, for a closed pipe', () => {
    const outcome = shell('edgelife evolve acorn -g 5000 --format plaintext | head -1')
    expect(outcome).toMatchObject({ status: 141, stdout: '!Name: acorn\n', stderr: '' })
  })
})

it.each([
  'evolve *.rle',
  'evolve *.rle --json',
  'frames *.rle -f rle',
  'render *.rle',
  'analyze *.rle glider',
  'evolve *.txt',
])("%s passes on none of a file's control characters", (line) => {
  const text = 'a\x1b[2Jb\x9b2J\x07\x7f\u202ec'
  write(`${text}.rle`, `#N ${text}\n#C ${text}\n${GLIDER}`)
  write('bad.txt', `x = 3, y = 3, rule = ${text}\no!`)
  const { stdout, stderr } = shell(`edgelife ${line}`)
  expect(stdout + stderr).not.toBe('')
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
})

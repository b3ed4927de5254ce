/** What is written can be read back, and a file that was cut short does not pass for a whole one. */

import { describe, expect, it } from 'vitest'
import { readPoints, write, writeDefault, writeState } from '../../worker/formats/index.ts'
import { Budget, MIB, RowBuilder } from '../../worker/life/index.ts'
import { farRow, MacrocellText } from '../support/awkward.ts'
import { exactCellsOf, GLIDER, seededRandom, soup } from '../support/cells.ts'
import { bytesOf, open, read, refusalOf, tiledMacrocell, universeOf, written } from './texts.ts'

const EDGE = 2n ** 511n
const PLACED = ['points', 'rle', 'life106', 'macrocell']

const readAs = (format, text) => (format === 'points' ? readPoints(bytesOf(text), new Budget()) : read(text))

function expectRefusal(universe, format, reason, limit = 8 * MIB) {
  const refusal = refusalOf(() => write(universe, format, { limit }, new Budget()))
  expect(refusal.code).toBe('output-too-large')
  expect(refusal.message).toContain('could not be read back')
  expect(refusal.message).toContain(reason)
  return refusal
}

describe.each(PLACED)('%s', (format) => {
  const corners = [-EDGE, EDGE].flatMap((y) => [-EDGE, EDGE].map((x) => [x, y]))

  it.each([...corners.map((corner) => [[corner]]), [corners]])('takes the farthest cells round: case %#', (cells) => {
    expect(exactCellsOf(readAs(format, written(universeOf(cells), format)).pattern)).toEqual(cells)
  })

  it.each([
    [EDGE + 1n, 0n],
    [0n, -EDGE - 1n],
  ])('is not written for a cell one step farther: case %#', (x, y) => {
    expect(expectRefusal(universeOf([[x, y]]), format, '2^511').formats).toEqual(['board', 'plaintext', 'csv'])
  })
})

it.each(['rle', 'macrocell'])('%s carries a generation up to 2^511, and no later one', (format) => {
  expect(read(written(universeOf(GLIDER, { generation: EDGE }), format)).generation).toBe(EDGE)
  const late = universeOf(GLIDER, { generation: EDGE + 1n })
  expect(expectRefusal(late, format, 'generation').formats).toEqual(['board', 'points', 'plaintext', 'life106', 'csv'])
  expect(writeState(late, { limit: MIB }, new Budget())).toBeNull()
})

it('reads no cell past 2^511, and no level past 513', () => {
  for (const text of [tiledMacrocell('*$', 513), tiledMacrocell('*$', 514), `${EDGE + 1n}bo!`, `${EDGE + 1n}$o!`]) {
    expect(refusalOf(() => read(text)).code).toBe('invalid-pattern')
  }
})

describe("the readers' limits on size", () => {
  it.each(['points', 'life106'])('%s is written for as many sectors as are read', (format) => {
    expect(readAs(format, written(open(farRow(16, 15)), format)).pattern.population).toBe(2n ** 15n)
    expect(expectRefusal(open(farRow(16, 16)), format, 'scattered').formats).toEqual(['rle', 'macrocell'])
  })

  it('so is RLE whose gaps are too wide for rows', () => {
    expect(read(written(open(farRow(34, 15)), 'rle')).pattern.population).toBe(2n ** 15n)
    expectRefusal(open(farRow(33, 16)), 'rle', 'scattered')
  })

  it('rows are written up to the widest that are read, and macrocell takes over past that', () => {
    const bar = (rows) => {
      const text = new MacrocellText()
      let node = text.block('********$'.repeat(rows))
      for (let level = 4; level <= 18; level++) node = text.branch(level, node, node, 0, 0)
      return text
    }
    const widest = open(String(bar(8)))
    expect(read(written(widest, 'rle')).pattern.population).toBe(2n ** 21n)
    const text = bar(8)
    text.branch(19, 16, 16, 0, 0)
    const wider = open(String(text))
    for (const format of ['rle', 'plaintext', 'board']) expectRefusal(wider, format, 'rows', 64 * MIB)
    expect(writeDefault(wider, 'file', { limit: 8 * MIB }, new Budget()).format).toBe('macrocell')
  })

  it('a list is not written with more cells than are read', () => {
    expectRefusal(open(tiledMacrocell('********$'.repeat(8), 12)), 'life106', 'cells', 256 * MIB)
  })

  it('macrocell is not written with more nodes than are read', () => {
    const [builder, random] = [new RowBuilder(new Budget()), seededRandom(1)]
    for (let y = 0; y < 6400; y += 2) for (let x = 0; x < 6400; x += 32) builder.addBits(x, y, random() * 2 ** 32)
    expectRefusal({ ...universeOf([]), pattern: builder.finish() }, 'macrocell', 'nodes', 256 * MIB)
  })
})

describe('a macrocell file that is cut off at a line end', () => {
  it('is refused, unless what is left is one whole tree', () => {
    const lines = written(universeOf(soup(64, 64, 3)), 'macrocell')
      .split('\n')
      .slice(0, -1)
    const isRead = (count) => {
      try {
        return Boolean(read(lines.slice(0, count).join('\n')))
      } catch (error) {
        expect(error).toMatchObject({ code: 'invalid-pattern', line: count })
        expect(error.message).toContain('cut short')
        return false
      }
    }
    // Only the first node of each level has every earlier node under it.
    const levelOf = (line) => (/^\d/.test(line) ? Number.parseInt(line, 10) : /^[.*$]/.test(line) ? 3 : 0)
    const isFirstOfLevel = (line, i) => lines.slice(0, i).every((earlier) => levelOf(earlier) < levelOf(line))
    const nodes = [...lines.entries()].filter(([, line]) => levelOf(line) > 0)
    expect(nodes.length).toBeGreaterThan(80)
    for (const [i, line] of nodes) expect(isRead(i + 1), line).toBe(isFirstOfLevel(line, i))
  })

  it('is not mistaken for a timeline, which has a root for each frame', () => {
    const text = '[M2]\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4\n'
    expect(read(text).pattern.population).toBe(2n)
  })
})

describe('RLE without its "!"', () => {
  it.each(['bo$2bo', 'bo$2bo$', 'bo', ''])('is reported if %j ends short of the header', (runs) => {
    expect(read(`x = 3, y = 3\n${runs}`).warnings).toEqual([
      { code: 'truncated-rle', detail: expect.stringContaining('of the 3 rows') },
    ])
  })

  it.each(['x = 3, y = 3\nbo$2bo$3o', 'x = 3, y = 3\nbo2$o', 'x = 3, y = 9\nbo$2bo!', 'bo$2bo', 'x = 0, y = 0\no'])(
    'is not reported for %j',
    (text) => expect(read(text)).not.toHaveProperty('warnings'),
  )
})

import { describe, expect, it } from 'vitest'
import { hasPreamble, readPattern } from '../../worker/formats/index.ts'
import { Budget } from '../../worker/life/index.ts'
import { cellsOf, GLIDER, sorted } from '../support/cells.ts'

const read = (text) => readPattern(new TextEncoder().encode(text), new Budget())
const RLE = 'x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n'

describe("a viewer's script", () => {
  it.each([
    `[[ AUTOSTART GPS 10 ]]\n${RLE}`,
    `[[ autostart ]] [[ ZOOM 4 ]]\n${RLE}`,
    `[[\nTHEME 2\nLABEL 1 1 4 "paste ]] here"\nX 0 Y 1\n]]\n${RLE}`,
    `[[ RLE block 2o$2o! ]]\n${RLE}`,
    '[[ AUTOSTART ]]\nbo$2bo$3o!',
    '[[ GPS 10 ]]\n.O.\n..O\nOOO',
    `#C Copy and paste this. [[ PASTEMODE OR ]]\n${RLE}`,
    '[[ False True False ]\n [ False False True ]\n [ True True True ]]',
  ])('is passed over in %j', (text) => {
    const source = read(text)
    expect(cellsOf(source.pattern)).toEqual(sorted(GLIDER))
    expect(source.warnings).toBeUndefined()
  })

  it.each([
    [`${RLE}#C [[ RLE g 2o$2o! PASTE g -10 -10 ]]`, 'Line 3'],
    [`#C [[ ZOOM 2\n#C paste 2o$2o! 5 5\n#C ]]\n${RLE}`, 'Line 2'],
    [`[[ PASTE 2o$2o! 9 9 ]]\n${RLE}`, 'Line 1'],
    ['! [[ RANDOMIZE ]]\n.O.\n..O\nOOO', 'RANDOMIZE'],
  ])('is reported where it would add cells to %j', (text, words) => {
    const source = read(text)
    expect(cellsOf(source.pattern)).toEqual(sorted(GLIDER))
    expect(source.warnings).toEqual([{ code: 'script-adds-cells', detail: expect.stringContaining(words) }])
  })
})

it.each([
  'sep=;\r\n0;1;0\r\n0;0;1\r\n1;1;1\r\n',
  'sep=|\n|1|\n||1\n1|1|1',
  '"sep=,",,\n0,1,0\n0,0,1\n1,1,1',
  'SEP=\t\n0\t1\t0\n0\t0\t1\n1\t1\t1',
])("takes a spreadsheet's separator from %j", (text) => {
  const { pattern, size } = read(text)
  expect([cellsOf(pattern), size]).toEqual([sorted(GLIDER), { width: 3, height: 3 }])
})

it("reads NumPy's scalars as cells, and not as rows", () => {
  expect(read('[[np.int64(0), np.int64(1), np.True_]]').size).toEqual({ width: 3, height: 1 })
  expect(() => read('[[np.int64(2), np.int64(1)]]')).toThrow('is not a cell')
})

it.each([
  ['[[ AUTOSTART ]]\no!', true],
  ['sep=;\r\n0;1', true],
  ['[[ true, false ]]', false],
  ['[[ 0, 1 ]]', false],
  ['sep=;&pattern=glider', false],
])('tells a preamble from JSON or a form in %j', (text, expected) => {
  expect(hasPreamble(new TextEncoder().encode(text))).toBe(expected)
})

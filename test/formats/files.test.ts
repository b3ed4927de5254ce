import { describe, expect, it } from 'vitest'
import { encodeApgcode, patternNameIn } from '../../worker/formats/index.ts'
import { Budget } from '../../worker/life/index.ts'
import { cellsOf, exactCellsOf, fromCells, fromPicture, moved, picture, soup } from '../support/cells.ts'
import { bytesOf, cellsIn, open, read, refusalOf, tiledMacrocell } from './texts.ts'

/** No turn or mirror leaves it the same, so a reader cannot be right by luck. */
const R_PENTOMINO = picture(['.OO', 'OO.', '.O.'])
const HEADER = 'x = 3, y = 3, rule = B3/S23'
const RUNS = 'b2o$2o$bo!'

const FILES = {
  RLE: `#N R\n${HEADER}\nb2o$\n2o$bo!`,
  'RLE without a header': '#C none\nb2o$2o$\nbo!',
  'RLE without its end': `${HEADER}\nb2o$2o$bo`,
  plaintext: '!Name: R\n.OO\nOO\n.O',
  'Life 1.05': '#Life 1.05\n#P 0 1\n**\n.*\n#P 1 0\n**',
  'Life 1.06': '#Life 1.06\n1 2\n+1 0\n2\t0\n0 1\n1 1\n1 1',
  macrocell: '[M2]\n$$$$$$$.**$\n**$.*$\n4 0 1 0 2',
  apgcode: 'xp1_271',
  digits: '011\n110\n010',
  hashes: '.##\n##.\n.#.',
  CSV: '0,1,1\n1,1,0\n0,1,0',
  array: '[[0,1,1],\n[1,1,0],\n[0,1,0]]',
}

const utf16 = (text) => Buffer.from(text, 'utf16le')

const HABITS = {
  'as it is': (text) => text,
  CRLF: (text) => `${text}\n`.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'CRLF converted twice': (text) => text.replaceAll('\n', '\r\r\n'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => utf16(`\ufeff${text}`),
  'big-endian UTF-16 with no mark': (text) => utf16(text).swap16(),
  indented: (text) => text.replace(/^/gm, '    '),
  'indented with a tab': (text) => text.replace(/^/gm, '\t'),
  'no-break spaces': (text) => text.replace(/^/gm, ' ').replaceAll(' ', '\u00a0'),
  'trailing blanks': (text) => text.replace(/$/gm, '  '),
  'empty lines around': (text) => `\n\n${text}\n\n\n`,
  'a title': (text) => `Found in 1969 (by Conway)\n\n${text}`,
  'a Latin-1 title': (text) => Buffer.from(`Café pattern\n${text}`, 'latin1'),
  'a Markdown fence': (text) => `Try this:\n\`\`\`text\n${text}\n\`\`\`\nIt costs $0.`,
  'forum tags': (text) => `[code]${text}[/code]`,
  'HTML tags': (text) => `<pre><code>${text}</code></pre>`,
  'Ctrl-Z': (text) => `${text}\n\x1a`,
}

describe.each(Object.entries(FILES))('%s', (_, text) => {
  it.each(Object.entries(HABITS))('%s', (_, habit) => {
    expect(cellsIn(habit(text))).toEqual(R_PENTOMINO)
  })
})

it.each(Object.entries(FILES).filter(([name]) => name !== 'RLE without its end'))(
  '%s with a remark below',
  (_, text) => {
    expect(cellsIn(`${text}\n\nOscillators come later, I think.\n`)).toEqual(R_PENTOMINO)
  },
)

describe('RLE', () => {
  it.each([
    `X=3,Y=3,RULE=b3/s23\n${RUNS}`,
    `x = 0, y = 500\n${RUNS}`,
    `x = 3, y = 3,\nrule = B3/S23\n${RUNS}`,
    `x = 3, y = 3, rule = B3/S23, gen = 5\n${RUNS}`,
    `${HEADER}${RUNS}`,
    `${HEADER} b2o$ 2o$ bo!`,
    `${HEADER} b2o\n$2o$bo!`,
    `x = 3, y = 3, rule = LifeHistory.2A$2A$.A!`,
    `x = 3, y = 3${RUNS}`,
    `***\n1969\n${HEADER}\n${RUNS}`,
    `#P 40 50\n${HEADER}\n${RUNS}`,
    `#Life 1.05\n${HEADER}\n${RUNS}`,
    `${HEADER}\nb2\no$\n  #C between\n2 o$bo2$3!`,
    `${HEADER}\nbxy$\nxz$bo!`,
    `${RUNS}\nx = 1, y = 1\no!`,
    'x = 3, y = 3, rule = LifeHistory\nBCE$2AD$.A!',
    'x = 3, y = 3, rule = B3/S23Super\nHGpA$IKX$.A!',
  ])('reads %j', (text) => {
    expect(cellsOf(open(text).pattern)).toEqual(R_PENTOMINO)
    expect(open(text).rule.name).toBe('B3/S23')
  })

  it('joins a count that a line break splits', () => {
    expect(cellsIn('x = 0, y = 0\n1\n2bo1\n0$o!')).toEqual([
      [12, 0],
      [0, 10],
    ])
  })

  it('takes the rule from #r, unless the header has one', () => {
    expect(open('#r 23/36\nx = 1, y = 1\no!').rule.name).toBe('B36/S23')
    expect(open('#r 23/36\nx = 1, y = 1, rule = Day & Night\no!').rule.name).toBe('B3678/S34678')
  })

  it('keeps position, generation and notes', () => {
    const source = read(`#CXRLE Pos=-7,9 Gen=1,000\n#N R\n#O Zoë\n#C one\n#C   two\n${HEADER}\n${RUNS}`)
    expect(source.pattern.bounds).toMatchObject({ x: -7n, y: 9n })
    expect(source.generation).toBe(1000n)
    expect(source.notes).toEqual({ name: 'R', author: 'Zoë', comments: ['one', '  two'] })
  })

  it('keeps counts exact past 2^53', () => {
    const gap = 10n ** 30n + 1n
    expect(exactCellsOf(read(`o${gap}b2o${gap}$bo!`).pattern)).toEqual([
      [0n, 0n],
      [gap + 1n, 0n],
      [gap + 2n, 0n],
      [1n, gap],
    ])
  })
})

describe('plaintext', () => {
  it('takes an empty line for a dead row, at the top too', () => {
    expect(cellsIn('!\n\nO\n\n! aside\n.*o')).toEqual(picture(['', 'O', '', '.OO']))
  })

  it('keeps notes, and a rule', () => {
    expect(read('!Name: R\n!Author: Ann\n!Rule: B2/S\n! a note\nO')).toMatchObject({
      kind: 'file',
      rule: 'B2/S',
      notes: { name: 'R', author: 'Ann', comments: ['a note'] },
    })
  })
})

describe('Life 1.05, 1.06 and Xlife', () => {
  it.each([
    ['an empty line is no row', '#Life 1.05\n.**\n\n**\n.*'],
    ['a list under the wrong version', '#Life 1.05b\n1 0\n2 0\n0 1\n1 1\n1 2'],
    ['an Xlife list', '#C old\n#R\n  1 0\n  2 0\n  0 1\n  1 1\n  1 2'],
    ['an Xlife picture', '#N r\n#P\n.**\n**\n.*'],
  ])('%s', (_, text) => expect(cellsIn(text)).toEqual(R_PENTOMINO))

  it('reads #R survival first, and lets a later #N override it', () => {
    expect(open('#Life 1.05\n#R 3/23\n*').rule.name).toBe('B23/S3')
    expect(open('#Life 1.05\n#R 3/23\n#N\n*').rule.name).toBe('B3/S23')
  })
})

describe('macrocell', () => {
  it('places a root that is a single leaf', () => {
    expect(cellsIn('[M2]\n.**$**$.*$')).toEqual(moved(R_PENTOMINO, -4, -3))
  })

  it('reduces History states', () => {
    const text = '[M2]\n#R LifeHistory\n1 2 1 3 5\n1 1 0 4 0\n1 0 1 0 0\n2 1 2 3 0\n3 0 0 0 4\n4 0 5 0 0'
    expect(cellsOf(open(text).pattern)).toEqual(moved(R_PENTOMINO, 4, -3))
  })

  it('keeps a tree of 2^1018 cells as a tree', () => {
    expect(read(tiledMacrocell('*$', 512)).pattern.population).toBe(2n ** 1018n)
  })
})

describe('apgcodes', () => {
  const encode = (pattern) => encodeApgcode(pattern, new Budget())

  it.each([
    ['33', ['OO', 'OO']],
    ['153', ['OOO', '..O', '.O.']],
    ['101w1x1y01', ['O.O..O...O....O']],
    ['1yz1', [`O${'.'.repeat(39)}O`]],
    ['1yz01', [`O${'.'.repeat(40)}O`]],
    ['01zz1', ['.O', ...Array(9).fill(''), 'O']],
  ])('%s', (code, rows) => {
    expect(encode(fromPicture(rows).translate(-5n, 7n))).toBe(code)
    expect(cellsIn(`xp2_${code}`)).toEqual(picture(rows))
  })

  it('reads back what it encodes', () => {
    const pattern = fromCells(soup(150, 23, 4, 0.02))
    const { x, y } = pattern.bounds
    expect(exactCellsOf(read(`xq4_${encode(pattern)}`).pattern)).toEqual(exactCellsOf(pattern.translate(-x, -y)))
  })
})

describe('refusals', () => {
  it.each([
    [`${HEADER}\r\nb2o$\r\n2o?$bo!`, 3, 3, '"?"'],
    ['b2?o$2o$\nbo!', 1, 1, 'not the start'],
    ['b2o$2?o$\nbo!', 1, 6, '"?"'],
    [`${HEADER}\n0o!`, 2, 1, 'count 0'],
    [`${HEADER}\n1 2o!`, 2, 2, 'inside a count'],
    [`${HEADER}\no$12`, 2, 3, 'cut short'],
    [`${HEADER}\n2O!`, 2, 2, 'state 15'],
    [`${HEADER}\n${'9'.repeat(200)}bo!`, 2, 1, '2^511'],
    [`${HEADER}3o$o!`, 1, 22, 'where the rule ends'],
    ['x = 9, y = 9, rule = 23/36bo$o!', 1, 22, 'where the rule ends'],
    ['x = 3, y = 33o$o!', 1, 12, 'where the height ends'],
    ['x = 3\no!', 2, 1, '"y ="'],
    [`rule = B36/S23\n${RUNS}`, 1, 1, 'not the start'],
    [`#N R ${HEADER} ${RUNS}`, 1, 1, 'line breaks'],
    [`#CXRLE Gen=-4\n${RUNS}`, 1, 12, 'not a generation'],
    ['!\n.O\n.é.O', 3, 2, '"é"'],
    ['!old\n13.2O\nO3', 3, 3, 'dbLife'],
    ['!old\n10.O\n0.O', 3, 1, 'count must be'],
    ['!old\n2O\n87k45h@!\nO', 3, 3, 'dbLife'],
    ['!slip\n..1.O', 2, 1, 'second way'],
    ['#B gun\n#P\n**\n#E\n#I :gun 5 5', 1, 1, 'Xlife'],
    ['#MCell 4.00\n#GAME Life\n#L .2A$2o', 3, 9, 'MCell'],
    ['#MCell 4.00\n#L .2A$2', 2, 8, 'cut short'],
    ['#MCell 4.00\n#L .2A$\n2A$\n#L A', 3, 1, 'lacks the "#"'],
    ['#MCell 4.00\n#BOARD wide\n#L A', 2, 1, '#BOARD 100x80'],
    ['#MCell 4.00\n#GAME Generations\n#RULE /2/3\n#L AB$C', 4, 7, 'state 3'],
    ['x = 2, y = 2, rule = /2/3\nAB$\nBD$C!', 3, 2, 'state 4'],
    ['x = 2, y = 1, rule = /2/256\nAyP!', 2, 2, 'state 256'],
    ['[M2]\n1 0 3 4 0\n#R WireWorld', 2, 7, 'state 4'],
    ['[M2]\n#R /2/256\n1 0 256 4 0', 3, 5, 'state 256'],
    ['#Life 1.06\n1 2\n3', 3, 2, 'y coordinate'],
    ['#Life 1.06\n1 2.5', 2, 4, '"."'],
    ['#Life 1.06\n1 2\nand also\n3 4', 4, 1, 'after the pattern'],
    ['[M2]\n*$\n4 1 0 0 2', 3, 9, 'not defined'],
    ['[M2]\n*$\n5 1 0 0 0', 3, 3, 'level 3'],
    ['[M2]\n........*$', 2, 9, 'outside its leaf'],
    ['[M2]\n*$\n4 1 0', 3, 6, 'Expected a number'],
    ['[M2] (golly)*$4 1 0 0 0', 1, 1, 'line breaks'],
    ['xs4_3', 1, 1, 'holds 2'],
    ['yl144_1_16_afb5f3db909e60548f086e22ee3353ac', 1, 1, 'label'],
    ['PK\x03\x04', 1, 1, 'zip'],
    ['Hello,\nhere it is.', 1, 1, 'not the start'],
    ['glider', 1, 1, 'not the start'],
    [' \n', 1, 1, 'empty'],
  ])('%j', (text, line, column, cause) => {
    const error = refusalOf(() => open(text))
    expect(error).toMatchObject({ code: 'invalid-pattern', line, column })
    expect(error.message).toContain(cause)
  })

  it.each([
    ['x = 2, y = 1, rule = LifeSuper\nAF!', 'Line 2, column 2: state 6 is a wall'],
    ['[M2]\n#R Codd\n1 0 3 3 0', 'rule table'],
    ['#MCell 4.00\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L AB', 'Cyclic CA'],
    ['#MCell 4.00\n#GAME Rules table\n#RULE 1,0,0,0,1\n#L AB', 'Rules table'],
    ['#MCell 4.00\n#DIV #SYSTEM,act=1\n#L A', 'diversities'],
  ])('%j is of another family', (text, family) => {
    expect(refusalOf(() => open(text))).toMatchObject({
      code: 'unsupported-rule',
      message: expect.stringContaining(family),
    })
  })
})

describe('names', () => {
  it.each(['glider', 'Gosper glider gun', "Coe's p8", 'r_pentomino', '1-2-3', '119P4H1V0', 'bob', 'Gabriel’s p138'])(
    '%s is one',
    (name) => expect(patternNameIn(bytesOf(` ${name}\n`))).toBe(name),
  )

  it.each(['3o', 'ooo', '101', '0 1 0', 'xs4_33', RUNS, 'two\nlines', '', 'a'.repeat(200)])('%j is not', (text) => {
    expect(patternNameIn(bytesOf(text))).toBeUndefined()
  })
})

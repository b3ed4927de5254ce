import { gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { decode } from '../../worker/formats/index.ts'
import { Budget, MIB } from '../../worker/life/index.ts'
import { soup } from '../support/cells.ts'
import { bytesOf, read, refusalOf, tiledMacrocell, universeOf, written } from './texts.ts'

describe('small texts that ask for too much', () => {
  /** Enough to read 16 MiB once, and far too little to do what these ask. */
  const refusalCode = (text) => refusalOf(() => read(text, new Budget(1e9))).code

  it.each([
    ['a run of 10^12 cells', `${10 ** 12}o!`, 'too-large'],
    ['the same after a far gap', `o${10n ** 20n}b${10 ** 12}o!`, 'budget-exceeded'],
    ['many long rows', '2000000o$'.repeat(1000), 'too-large'],
    ['a count of a million digits', `x = 1, y = 1\n${'7'.repeat(1e6)}bo!`, 'invalid-pattern'],
    ['a coordinate of a million digits', `#Life 1.06\n${'7'.repeat(1e6)} 0`, 'invalid-pattern'],
    [
      'a macrocell a million deep',
      gzipSync(tiledMacrocell('*$', 1e6).slice(0, 16 * MIB), { level: 1 }),
      'invalid-pattern',
    ],
    ['millions of macrocell leaves', `[M2]\n${'*\n'.repeat(2e6)}`, 'too-large'],
    ['brackets a million deep', '['.repeat(1e6), 'invalid-pattern'],
    ['a million fences', '<code>\n'.repeat(1e6), 'budget-exceeded'],
  ])('%s', (_, text, code) => expect(refusalCode(text)).toBe(code))

  it('a gap of 10^12 costs next to nothing', () => {
    expect(read(`o${10 ** 12}bo${10 ** 12}$o!`, new Budget(1e5)).pattern.population).toBe(3n)
  })

  it('endless comments are not all kept', () => {
    const { comments } = read(`${`#C ${'x'.repeat(5000)}\n`.repeat(1000)}o!`).notes
    expect(comments.join('').length).toBeLessThan(70_000)
  })

  it.each(['board', 'rle', 'plaintext', 'life106', 'macrocell'])('reading %s counts against the budget', (format) => {
    const text = written(universeOf(soup(200, 200, 1)), format)
    expect(refusalOf(() => read(text, new Budget(text.length))).code).toBe('budget-exceeded')
  })
})

describe('decoding', () => {
  const decoded = (bytes, limit = MIB, budget = new Budget()) => Buffer.from(decode(bytes, limit, budget)).toString()
  const text = written(universeOf(soup(300, 300, 2)), 'rle')

  it('copies nothing when there is nothing to do', () => {
    const bytes = bytesOf(text)
    expect(decode(bytes, MIB, new Budget())).toBe(bytes)
  })

  it('gunzips up to exactly the limit', () => {
    expect(decoded(gzipSync(text), text.length)).toBe(text)
    expect(refusalOf(() => decoded(gzipSync(text), text.length - 1))).toMatchObject({ limit: text.length - 1 })
  })

  it('joins gzip members, stored or deflated', () => {
    expect(decoded(Buffer.concat([gzipSync(text), gzipSync(text, { level: 0 }), gzipSync('!')]))).toBe(
      `${text}${text}!`,
    )
  })

  it('stops a gzip bomb long before its end', () => {
    const bomb = gzipSync(new Uint8Array(64 * MIB))
    expect(refusalOf(() => decoded(bomb, MIB, new Budget(16 * MIB))).code).toBe('too-large')
  })

  it('refuses gzip data that is cut short or altered', () => {
    const altered = gzipSync(text, { level: 0 })
    altered[500] ^= 1
    for (const bytes of [
      altered,
      gzipSync(text).subarray(0, -3),
      gzipSync(text).subarray(0, 5000),
      gzipSync('').subarray(0, 2),
    ]) {
      expect(refusalOf(() => decoded(bytes)).code).toBe('invalid-pattern')
    }
  })

  it('turns gzipped UTF-16 into UTF-8', () => {
    const words = '#C Zoë, 康威, 🙂'
    expect(decoded(gzipSync(Buffer.from(`\ufeff${words}`, 'utf16le')))).toBe(words)
  })
})

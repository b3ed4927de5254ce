/** Small, legal inputs that are made to cost as much as they can. Tests and benchmarks share them. */

import { crc32 } from 'node:zlib'
import { seededRandom } from './cells.ts'

/** A macrocell file, built children first. Each method gives the new node's number. */
export class MacrocellText {
  #lines = []

  block(text) {
    return this.#lines.push(text)
  }

  branch(level, ...children) {
    return this.#lines.push(`${level} ${children.join(' ')}`)
  }

  /** Joins nodes of one level in fours until one is left, which is given with its level. */
  join(nodes, level) {
    if (nodes.length === 1) return [nodes[0], level]
    const parents = Array.from({ length: Math.ceil(nodes.length / 4) }, (_, i) =>
      this.branch(level + 1, ...[0, 1, 2, 3].map((k) => nodes[4 * i + k] ?? 0)),
    )
    return this.join(parents, level + 1)
  }

  toString() {
    return `[M2]\n${this.#lines.join('\n')}\n`
  }
}

/** One row of 2^doublings cells, 2^spacing apart. */
export function farRow(spacing, doublings) {
  const text = new MacrocellText()
  let node = text.block('*$')
  for (let level = 4; level <= spacing + doublings; level++) {
    node = text.branch(level, node, level > spacing ? node : 0, 0, 0)
  }
  return String(text)
}

/** 4^breadth distinct nodes on each level, nearly all with populations of hundreds of bits. Also gives the population. */
export function deepPopulations(breadth, top = 500) {
  const [text, random] = [new MacrocellText(), seededRandom(7)]
  let row = ['*$', '**$', '**$*$', '**$**$'].map((block, i) => ({ node: text.block(block), cells: BigInt(i + 1) }))
  for (let level = 4; level <= top; level++) {
    const below = row
    row = Array.from({ length: 4 ** Math.min(breadth, level - 2, top - level) }, (_, i) => {
      const others = () => below[Math.floor(random() * below.length)]
      const isNarrowing = level > top - breadth
      const children = isNarrowing
        ? below.slice(4 * i, 4 * i + 4)
        : [below[i % below.length], others(), others(), others()]
      const cells = children.reduce((sum, child) => sum + child.cells, 0n)
      return { node: text.branch(level, ...children.map(({ node }) => node)), cells }
    })
  }
  return { text: String(text), population: row[0].cells }
}

/** Deflate's bit stream: lowest bit first. */
class Bits {
  bytes = []
  #count = 0

  put(value, width) {
    for (let i = 0; i < width; i++, this.#count++)
      this.bytes[this.#count >> 3] |= ((value >> i) & 1) << (this.#count & 7)
  }

  /** A Huffman code goes highest bit first. */
  code(value, width) {
    for (let i = width - 1; i >= 0; i--) this.put(value >> i, 1)
  }
}

/** A block that holds nothing, but defines codes of every length up to 15 bits. */
function putDynamicBlock(bits) {
  bits.put(0b100, 3)
  bits.put(0, 5)
  bits.put(15, 5)
  bits.put(15, 4)
  // The code for code lengths: 4 bits for each length from 1 to 15, and for a long run of zeros.
  for (const symbol of [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]) {
    bits.put([0, 16, 17].includes(symbol) ? 0 : 4, 3)
  }
  const lengths = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15]
  for (const length of lengths) bits.code(length - 1, 4)
  for (const zeros of [138, 103]) {
    bits.code(15, 4)
    bits.put(zeros - 11, 7)
  }
  // The end of the block gets the code 0. Then come the distances.
  for (const length of [1, 1, ...lengths]) bits.code(length - 1, 4)
  bits.put(0, 1)
}

const putFixedBlock = (bits) => bits.put(0b010, 10)

/** Gzip data whose short text follows many empty blocks, of the kind `dynamic` or `fixed`. */
export function emptyBlocks(count, kind, text = 'o!') {
  // Eight blocks always end on a whole byte.
  const eight = new Bits()
  for (let i = 0; i < 8; i++) (kind === 'dynamic' ? putDynamicBlock : putFixedBlock)(eight)
  const blocks = Buffer.alloc(Math.ceil(count / 8) * eight.bytes.length, Buffer.from(eight.bytes))
  const stored = Buffer.from([1, text.length, 0, ~text.length, 0xff, ...Buffer.from(text)])
  const trailer = Buffer.from(Uint32Array.of(crc32(text), text.length).buffer)
  return Buffer.concat([Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3]), blocks, stored, trailer])
}

/** One round of TreeBuilder's hash. */
function mix(hash, word) {
  const product = Math.imul(hash ^ word, 0x9e3779b1)
  return product ^ (product >>> 15)
}

/** A row of distinct leaves as RLE. If they collide, each one's second word cancels its first in the hash. */
export function rowOfLeaves(count, collide) {
  const leaves = Array.from({ length: count }, (_, i) => [i + 1, mix(1, i + 1) ^ (collide ? 0 : i)])
  const cells = (bits) => Array.from({ length: 16 }, (_, x) => ((bits >> x) & 1 ? 'o' : 'b')).join('')
  const rows = [0, 1, 2, 3].map((y) => leaves.map((words) => cells(words[y >> 1] >>> (16 * (y & 1)))).join(''))
  return `x = 0, y = 0\n${rows.join('$\n')}!`
}

/** The inverse of the multiplier that NodeMap and the macrocell writer hash with, modulo 2^32. */
const UNMULTIPLY = 0x0e8b2f51

/** Keys of at most 30 bits that NodeMap sends to its first slots. */
export function collidingKeys(count) {
  const keys = []
  for (let hash = 1; keys.length < count; hash++) {
    const key = Math.imul(hash, UNMULTIPLY) >>> 0
    if (key <= 2 ** 30) keys.push(key)
  }
  return keys
}

/** One point in each of so many sectors whose keys collide. */
export const collidingSectors = (count) =>
  collidingKeys(count).map((key) => [(key - 1) % 2 ** 15, (key - 1) >> 15].map((at) => (at - 2 ** 14) * 2 ** 16))

/** A macrocell file of distinct 8 x 8 blocks. If they collide, the writer gives all of them one hash. */
export function manyBlocks(count, collide) {
  const text = new MacrocellText()
  const rows = (word) =>
    [0, 8, 16, 24].map((shift) => `${Array.from({ length: 8 }, (_, x) => '.*'[(word >>> (shift + x)) & 1]).join('')}$`)
  const blocks = Array.from({ length: count }, (_, i) => {
    const upper = i + 1
    const lower = collide ? -Math.imul(upper ^ (upper >>> 15), 0x9e3779b1) : upper
    return text.block([...rows(upper), ...rows(lower)].join(''))
  })
  text.join(blocks, 3)
  return String(text)
}

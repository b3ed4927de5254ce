/**
 * Random cells from a seed. The manual states the method, and a seed's cells never change.
 *
 * The random bytes are the SHA-256 of the seed's UTF-8, then the SHA-256 of those 32 bytes, and so on. Cells take them
 * in reading order. Under a symmetry, each cell then takes the state of the first of its images in reading order.
 */

import { sha256 } from '@noble/hashes/sha2.js'
import { type Budget, InvalidRequestError, Pattern, RowBuilder } from '../life/index.ts'
import { LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS } from '../life/tree/nodes.ts'
import { imageIndex, STEPS_OF, type Transform } from '../life/tree/transform.ts'
import type { Size } from './source.ts'

export const MAX_SOUP_SIDE = 4096

const WORK_PER_HASH = 2500
const WORK_PER_SEED_CHARACTER = 30
/** For drawing a cell, and again for finding each of its images. */
const WORK_PER_CELL = 8
const MAKING = 'making the soup'

const HASH_BYTES = 32
const DEFAULT_DENSITY = 0.5

type Parity = 'odd' | 'even' | 'any'

/** The transforms, beside the identity, that leave a soup as it is; then what its width and height must be. */
type Group = readonly [transforms: readonly Transform[], width: Parity, height: Parity]

const C4: readonly Transform[] = ['rot90', 'rot180', 'rot270']
const D4_PLUS: readonly Transform[] = ['flip-x', 'flip-y', 'rot180']
const D4_CROSS: readonly Transform[] = ['swap-xy', 'swap-xy-flip', 'rot180']
const D8: readonly Transform[] = [...C4, 'flip-x', 'flip-y', 'swap-xy', 'swap-xy-flip']

/** By Catagolue's names. The last digit says where the centre lies: 1 on a cell, 2 on an edge, 4 on a corner. */
const GROUPS = {
  C1: [[], 'any', 'any'],
  C2_1: [['rot180'], 'odd', 'odd'],
  C2_2: [['rot180'], 'odd', 'even'],
  C2_4: [['rot180'], 'even', 'even'],
  C4_1: [C4, 'odd', 'odd'],
  C4_4: [C4, 'even', 'even'],
  'D2_+1': [['flip-y'], 'any', 'odd'],
  'D2_+2': [['flip-y'], 'any', 'even'],
  D2_x: [['swap-xy'], 'any', 'any'],
  'D4_+1': [D4_PLUS, 'odd', 'odd'],
  'D4_+2': [D4_PLUS, 'odd', 'even'],
  'D4_+4': [D4_PLUS, 'even', 'even'],
  D4_x1: [D4_CROSS, 'odd', 'odd'],
  D4_x4: [D4_CROSS, 'even', 'even'],
  D8_1: [D8, 'odd', 'odd'],
  D8_4: [D8, 'even', 'even'],
} as const satisfies Record<string, Group>

export type Symmetry = keyof typeof GROUPS
export const SYMMETRIES = Object.keys(GROUPS) as [Symmetry, ...Symmetry[]]

/** How many images of its random part a soup has. */
export const copiesIn = (symmetry: Symmetry): number => GROUPS[symmetry][0].length + 1

export interface SoupOptions {
  /** Default `C1`. */
  readonly symmetry?: Symmetry
  /** Each side from 1 to MAX_SOUP_SIDE. Default: 16 x 16 for `C1`, else 32 x 32. */
  readonly soupSize?: Size
  /** From 0 to 1. Default 0.5. */
  readonly density?: number
}

/** The largest box within `soupSize` that can have the symmetry. */
export function sizeOfSoup({ symmetry = 'C1', soupSize }: SoupOptions): Size {
  const [transforms, widthParity, heightParity]: Group = GROUPS[symmetry]
  const side = symmetry === 'C1' ? 16 : 32
  const most = soupSize ?? { width: side, height: side }
  const isSquare = transforms.some((name) => STEPS_OF[name].swaps)
  const fit = (length: number, parity: Parity): number => {
    const room = isSquare ? Math.min(most.width, most.height) : length
    return parity === (room % 2 === 0 ? 'odd' : 'even') ? room - 1 : room
  }
  const size = { width: fit(most.width, widthParity), height: fit(most.height, heightParity) }
  if (size.width > 0 && size.height > 0) return size
  throw new InvalidRequestError(
    `soupSize is ${most.width},${most.height}, which has no room for the symmetry ${symmetry}. Make it 2,2 or more.`,
    'soupSize',
  )
}

const encoder = new TextEncoder()

const REVERSED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, '0')].reverse().join(''), 2),
)

/** Catagolue's soup is one leaf, whose bits are the hash's with each byte reversed. A census makes millions. */
function leafOfHash(hash: Uint8Array): Pattern {
  const words = new Uint32Array(2 * LEAF_WORDS)
  for (let i = 0; i < HASH_BYTES; i++) words[LEAF_WORDS + (i >> 2)] |= REVERSED_BYTES[hash[i]] << ((i & 3) * 8)
  return new Pattern(words, LEAF_WORDS, LEAF_LEVEL, 0n, 0n)
}

/** A bit for each cell, the highest of a byte first. At a density of one half, the bits are the random bytes' own. */
function drawCells(firstHash: Uint8Array, count: number, density: number, budget: Budget): Uint8Array {
  const cellsPerHash = density === DEFAULT_DENSITY ? HASH_BYTES * 8 : HASH_BYTES / 2
  const hashes = Math.ceil(count / cellsPerHash)
  budget.spend(hashes * WORK_PER_HASH, MAKING)
  const bits = new Uint8Array((hashes * cellsPerHash) / 8)
  const threshold = density * 2 ** 16
  for (let cell = 0, hash = firstHash; cell < count; hash = sha256(hash)) {
    if (density === DEFAULT_DENSITY) {
      bits.set(hash, cell / 8)
      cell += cellsPerHash
      continue
    }
    for (let at = 0; at < HASH_BYTES; at += 2, cell++) {
      if (hash[at] * 256 + hash[at + 1] < threshold) bits[cell >> 3] |= 0x80 >> (cell & 7)
    }
  }
  return bits
}

/** The soup of a seed, in a box whose top-left cell is (0, 0). With no options it is Catagolue's. */
export function soupOf(seed: string, options: SoupOptions, budget: Budget): Pattern {
  const { symmetry = 'C1', density = DEFAULT_DENSITY } = options
  const { width, height } = sizeOfSoup(options)
  budget.spend(WORK_PER_HASH + seed.length * WORK_PER_SEED_CHARACTER, MAKING)
  const hash = sha256(encoder.encode(seed))
  const isOneLeaf = width === LEAF_SIDE && height === LEAF_SIDE
  if (isOneLeaf && symmetry === 'C1' && density === DEFAULT_DENSITY) return leafOfHash(hash)

  const images = (GROUPS[symmetry] as Group)[0].map((name) => STEPS_OF[name])
  budget.spend(width * height * (1 + images.length) * WORK_PER_CELL, MAKING)
  const bits = drawCells(hash, width * height, density, budget)
  const rows = new RowBuilder(budget)
  for (let y = 0; y < height; y++) {
    for (let left = 0; left < width; left += 32) {
      let word = 0
      for (let x = left; x < Math.min(width, left + 32); x++) {
        let first = y * width + x
        for (let i = 0; i < images.length; i++) first = Math.min(first, imageIndex(images[i], x, y, width, height))
        word |= ((bits[first >> 3] >> (7 - (first & 7))) & 1) << (x - left)
      }
      rows.addBits(left, y, word)
    }
  }
  return rows.finish()
}

/** The limits, as the manual lists them. Every figure comes from the code that enforces it. */

import {
  LEAF_SIDE,
  MAX_BAND_PIECES,
  MAX_CELLS,
  MAX_COMMENTS,
  MAX_MACROCELL_LEVEL,
  MAX_NODES,
  MAX_NOTE_BYTES,
  MAX_PIECES,
  MAX_ROW_CELLS,
  MAX_SECTORS,
  MAX_STATE_BAND_PIECES,
  MAX_STATE_WAITING_NODES,
  MAX_WAITING_NODES,
  SECTOR_SIDE,
} from '../../../worker/facts.ts'
import { askJson } from './ask.ts'
import { fieldsOfSchema } from './reference.ts'

export interface Limit {
  what: string
  figure: string
  /** Its name in `/v1/limits`. */
  field?: string
}

/** From here on a power of two is easier to read by its exponent. */
const LEAST_POWER = 2n ** 20n

function amount(value: number | string): string {
  const integer = BigInt(value)
  const [, digit, zeros] = /^(\d)(0{9,})$/.exec(String(integer)) ?? []
  if (zeros) return `${digit}\u00a0×\u00a010^${zeros.length}`
  const isPower = integer >= LEAST_POWER && (integer & (integer - 1n)) === 0n
  return isPower ? `2^${integer.toString(2).length - 1}` : integer.toLocaleString('en')
}

const bytes = (count: number): string => (count < 2 ** 20 ? `${count / 2 ** 10} KiB` : `${count / 2 ** 20} MiB`)

const inForce = await askJson<Record<string, unknown>>('/v1/limits')

export const REQUEST_LIMITS: Limit[] = fieldsOfSchema('Limits').flatMap(({ name, description = '' }) => {
  const value = inForce[name]
  if (typeof value !== 'number' && typeof value !== 'string') return []
  return [{ field: name, what: description, figure: /Bytes/.test(name) ? bytes(Number(value)) : amount(value) }]
})

export const READER_LIMITS: Limit[] = [
  { what: 'Nodes in a macrocell file.', figure: amount(MAX_NODES) },
  { what: 'Levels in a macrocell file.', figure: amount(MAX_MACROCELL_LEVEL) },
  { what: 'Live cells in Life 1.05, Life 1.06 or an apgcode.', figure: amount(MAX_CELLS) },
  { what: `Squares of side ${amount(SECTOR_SIDE)} over which points may be scattered.`, figure: amount(MAX_SECTORS) },
  {
    what: `Live cells within ${LEAF_SIDE} rows of RLE, counted in stretches of ${LEAF_SIDE}.`,
    figure: amount(MAX_BAND_PIECES * LEAF_SIDE),
  },
  { what: 'Live cells in all of an RLE file, counted likewise.', figure: amount(MAX_PIECES * LEAF_SIDE) },
  { what: 'Separate stretches of live cells side by side, in RLE or a board.', figure: amount(MAX_WAITING_NODES) },
  {
    what: `With states: cells within ${LEAF_SIDE} rows, counted once for being alive and once for each binary 1 in their state less one.`,
    figure: amount(MAX_STATE_BAND_PIECES * LEAF_SIDE),
  },
  { what: 'With states: live cells in one row of a board.', figure: amount(MAX_ROW_CELLS) },
  { what: 'With states: separate stretches side by side, counted likewise.', figure: amount(MAX_STATE_WAITING_NODES) },
  {
    what: "A file's comments that are kept. The rest are skipped, without an error.",
    figure: `${amount(MAX_COMMENTS)} lines or ${bytes(MAX_NOTE_BYTES)}`,
  },
]

/** Hensel's letters for the shapes that a cell's live neighbours can form, up to rotation and reflection. */

import { CENTRE, NEIGHBOURHOODS } from '../life/index.ts'

/** The eight neighbours' bits, clockwise. */
export const BIT_OF_DIRECTION = { N: 128, NE: 64, E: 8, SE: 1, S: 2, SW: 4, W: 32, NW: 256 }
const RING_BITS = Object.values(BIT_OF_DIRECTION)
export const ALL_NEIGHBOURS = NEIGHBOURHOODS - 1 - CENTRE

/** One example of each shape, for 1 to 4 neighbours. With 5 to 7, a letter names the shape of the dead ones. */
const EXAMPLES: readonly Record<string, string>[] = [
  { c: 'NW', e: 'N' },
  { a: 'NW N', c: 'NW NE', e: 'N W', i: 'W E', k: 'NW E', n: 'NE SW' },
  {
    a: 'NW N W',
    c: 'NW NE SW',
    e: 'N W E',
    i: 'NW N NE',
    j: 'N NE W',
    k: 'N E SW',
    n: 'NW NE W',
    q: 'N NE SW',
    r: 'NW W E',
    y: 'NW E SW',
  },
  {
    a: 'NW N NE W',
    c: 'NW NE SW SE',
    e: 'N W E S',
    i: 'NW NE W E',
    j: 'N W E SW',
    k: 'NW N E SW',
    n: 'NW N NE SW',
    q: 'N NE E SW',
    r: 'NW N W E',
    t: 'NW W E SW',
    w: 'N NE W SW',
    y: 'NW NE E SW',
    z: 'NE W E SW',
  },
]

/** The letters that a count of neighbours can take, in order. 0 and 8 have none. */
export const lettersFor = (count: number): string[] => Object.keys(EXAMPLES[Math.min(count, 8 - count) - 1] ?? {})

function nameShapes(): string[] {
  const letters = new Array<string>(NEIGHBOURHOODS).fill('')
  const directions = Object.keys(BIT_OF_DIRECTION)
  for (const [letter, example] of EXAMPLES.flatMap(Object.entries<string>)) {
    const places = example.split(' ').map((direction) => directions.indexOf(direction))
    for (const turn of [0, 2, 4, 6]) {
      for (const sense of [1, -1]) {
        const shape = places.reduce((bits, place) => bits | RING_BITS[(turn + sense * place) & 7], 0)
        letters[shape] = letter
        if (places.length < 4) letters[ALL_NEIGHBOURS ^ shape] = letter
      }
    }
  }
  return letters
}

const LETTER_OF_SHAPE = nameShapes()

/** The letter for a neighbourhood's outer cells; empty if none or all are alive. */
export const letterOf = (neighbourhood: number): string => LETTER_OF_SHAPE[neighbourhood & ALL_NEIGHBOURS]

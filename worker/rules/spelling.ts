/** The one spelling of each rule. It follows from the table alone, so equal rules have equal names. */

import { CENTRE, countNeighbours, NEIGHBOURHOODS } from '../life/index.ts'
import { ALL_NEIGHBOURS, letterOf, lettersFor } from './hensel.ts'

/** Which of the eight neighbours a rule looks at. */
export interface NeighbourhoodType {
  readonly suffix: '' | 'H' | 'V'
  readonly mask: number
  readonly name: string
}

export const MOORE: NeighbourhoodType = { suffix: '', mask: ALL_NEIGHBOURS, name: 'Moore' }
/** A hexagonal grid is a square one without the north-east and south-west neighbours. */
const HEXAGONAL: NeighbourhoodType = { suffix: 'H', mask: ALL_NEIGHBOURS & ~(64 | 4), name: 'hexagonal' }
const VON_NEUMANN: NeighbourhoodType = { suffix: 'V', mask: 128 | 32 | 8 | 2, name: 'von Neumann' }

/** From the fewest neighbours up. */
export const NEIGHBOURHOOD_TYPES: readonly NeighbourhoodType[] = [VON_NEUMANN, HEXAGONAL, MOORE]

export const BASE_64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'

const EVERY_NEIGHBOURHOOD = Array.from({ length: NEIGHBOURHOODS }, (_, neighbourhood) => neighbourhood)

/** The neighbourhoods that a MAP rule lists, in its order: those with no live cell outside the mask. */
export const mapOrder = ({ mask }: NeighbourhoodType): number[] =>
  EVERY_NEIGHBOURHOOD.filter((neighbourhood) => (neighbourhood & ~(mask | CENTRE)) === 0)

/** The birth or survival list, or undefined if counts (and letters, where they apply) do not decide it. */
function spellList(table: Uint8Array, centre: number, type: NeighbourhoodType): string | undefined {
  const outcomes = Array.from({ length: 9 }, () => new Map<string, number>())
  for (const neighbourhood of EVERY_NEIGHBOURHOOD) {
    if ((neighbourhood & CENTRE) !== centre) continue
    const ofCount = outcomes[countNeighbours(neighbourhood & type.mask)]
    const letter = type === MOORE ? letterOf(neighbourhood) : ''
    if (ofCount.get(letter) === 1 - table[neighbourhood]) return undefined
    ofCount.set(letter, table[neighbourhood])
  }
  const spellCount = (ofCount: Map<string, number>, count: number): string => {
    if (![...ofCount.values()].includes(1)) return ''
    const [out, listed] = [0, 1].map((state) => lettersFor(count).filter((letter) => ofCount.get(letter) === state))
    if (out.length === 0) return `${count}`
    return listed.length <= out.length + 1 ? `${count}${listed.join('')}` : `${count}-${out.join('')}`
  }
  return outcomes.map(spellCount).join('')
}

function spellCounts(table: Uint8Array, type: NeighbourhoodType): string | undefined {
  const birth = spellList(table, 0, type)
  const survival = birth === undefined ? undefined : spellList(table, CENTRE, type)
  return survival === undefined ? undefined : `B${birth}/S${survival}${type.suffix}`
}

function spellMap(table: Uint8Array): string {
  // The short hexagonal form is never written: Golly 3.3 takes its rows from the bottom up, unlike its other forms.
  const isVonNeumann = table.every((next, neighbourhood) => next === table[neighbourhood & (VON_NEUMANN.mask | CENTRE)])
  const bits = mapOrder(isVonNeumann ? VON_NEUMANN : MOORE).map((neighbourhood) => table[neighbourhood])
  let spelling = 'MAP'
  for (let at = 0; at < bits.length; at += 6) {
    spelling +=
      BASE_64[
        Number.parseInt(
          bits
            .slice(at, at + 6)
            .join('')
            .padEnd(6, '0'),
          2,
        )
      ]
  }
  return spelling
}

/** The plainest notation that can say it: counts, then counts with H or V, then Hensel's letters, then MAP. */
export function spellRule(table: Uint8Array): string {
  const isotropic = spellCounts(table, MOORE)
  if (isotropic !== undefined && !/[a-z]/.test(isotropic)) return isotropic
  return spellCounts(table, VON_NEUMANN) ?? spellCounts(table, HEXAGONAL) ?? isotropic ?? spellMap(table)
}

/** The neighbourhood that a canonical name is written for. */
export function neighbourhoodOf(name: string): NeighbourhoodType {
  if (name.startsWith('MAP')) return name.length === 'MAP'.length + 6 ? VON_NEUMANN : MOORE
  return NEIGHBOURHOOD_TYPES.find(({ suffix }) => name.endsWith(suffix)) ?? MOORE
}

/** Mistakes in the counts at which cells are born and survive. A set of counts is a number, with bit n for n. */

import { MAX_COUNT, type Program } from '../program.ts'
import { COMMON, listOf, type Mistake, mistakeMaker, RARE, type Rarity, UNCOMMON } from './mistake.ts'

const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8]

/** A test such as `>= 3` also holds for the counts past 8 that another mistake can give. */
const range = (least: number, most: number): number => 2 ** ((most >= 8 ? MAX_COUNT : most) + 1) - 2 ** least

const ANY_COUNT = range(0, 8)

const membersOf = (counts: number): number[] => COUNTS.filter((count) => (counts >> count) & 1)

function inWords(counts: number): string {
  const members = membersOf(counts)
  if (members.length === COUNTS.length) return 'any number of'
  const isOpenEnded = members.length > 2 && members[0] + members.length === COUNTS.length
  return isOpenEnded ? `${members[0]} or more` : listOf(members, 'or')
}

function clauseFor(cell: string, verb: string, counts: number, sound: number): string[] {
  const [given, wanted] = [inWords(counts), inWords(sound)]
  if (given === wanted) return []
  if (!given) return [`${cell} never ${verb} (it should with ${wanted} live neighbours)`]
  return [`${cell} ${verb} with ${given} live neighbours (it should ${wanted ? `with ${wanted}` : 'never'})`]
}

const wrongRule = mistakeMaker(
  'wrong-rule',
  'Check each comparison with the count (< against <=, and against or), and that every branch writes the new state.',
)

type Counts = Pick<Program, 'birth' | 'survival'>

export const ruleMistake = (rarity: Rarity, change: Partial<Counts>, sound: Counts): Mistake =>
  wrongRule(rarity, change, () =>
    [
      ...clauseFor('a dead cell', 'comes alive', change.birth ?? sound.birth, sound.birth),
      ...clauseFor('a live cell', 'survives', change.survival ?? sound.survival, sound.survival),
    ].join(', and '),
  )

/** The wrong sets that a slip makes of a sound one, each at the first rarity that has it. */
function slipsOf(sound: number): Map<number, Rarity> {
  const members = membersOf(sound)
  const [least, most] = [members[0] ?? 0, members.at(-1) ?? 0]
  const toggled = (count: number): number => sound ^ (1 << count)
  const slips = new Map<number, Rarity>()
  const add = (rarity: Rarity, sets: readonly number[]): void => {
    for (const counts of sets) if (counts !== sound && !slips.has(counts)) slips.set(counts, rarity)
  }
  add(COMMON, COUNTS.filter((count) => count >= least - 1 && count <= most + 1).map(toggled))
  add(COMMON, [range(least, 8), range(0, most), 0, ANY_COUNT])
  add(UNCOMMON, [...COUNTS.map(toggled), sound << 1, sound >> 1, ANY_COUNT & ~sound, range(Math.min(8, most + 1), 8)])
  add(
    RARE,
    COUNTS.flatMap((from) => COUNTS.slice(from).map((to) => range(from, to))),
  )
  return slips
}

export function ruleMistakes(sound: Counts): Mistake[] {
  const { birth, survival } = sound
  const both = [
    { birth: survival, survival: birth },
    { birth: birth << 1, survival: survival << 1 },
    { birth: birth >> 1, survival: survival >> 1 },
    { birth: ANY_COUNT & ~birth, survival: ANY_COUNT & ~survival },
    { birth: 0, survival: 0 },
  ].filter((change) => change.birth !== birth && change.survival !== survival)
  return [
    ...[...slipsOf(survival)].map(([counts, rarity]) => ruleMistake(rarity, { survival: counts }, sound)),
    ...[...slipsOf(birth)].map(([counts, rarity]) => ruleMistake(rarity, { birth: counts }, sound)),
    ...both.map((change) => ruleMistake(UNCOMMON, change, sound)),
  ]
}

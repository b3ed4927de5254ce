/** Rules that go by a name, and the families that are recognised only to be refused. */

export const NAMED_RULES: Record<string, string> = {
  Life: 'B3/S23',
  Conway: 'B3/S23',
  "Conway's Life": 'B3/S23',
  "Conway's Game of Life": 'B3/S23',
  'Game of Life': 'B3/S23',
  HighLife: 'B36/S23',
  Seeds: 'B2/S',
  'Day & Night': 'B3678/S34678',
  '2x2': 'B36/S125',
  '34 Life': 'B34/S34',
  Maze: 'B3/S12345',
  Mazectric: 'B3/S1234',
  Morley: 'B368/S245',
  Move: 'B368/S245',
  DryLife: 'B37/S23',
  'Pedestrian Life': 'B38/S23',
  EightLife: 'B3/S238',
  HoneyLife: 'B38/S238',
  Replicator: 'B1357/S1357',
  Fredkin: 'B1357/S02468',
  Diamoeba: 'B35678/S5678',
  Amoeba: 'B357/S1358',
  Anneal: 'B4678/S35678',
  Coral: 'B3/S45678',
  Gnarl: 'B1/S1',
  Serviettes: 'B234/S',
  LongLife: 'B345/S5',
  'Live Free or Die': 'B2/S0',
  'Life without Death': 'B3/S012345678',
  tlife: 'B3/S2-i34q',
  'Just Friends': 'B2-a/S12',
}

/** Case, spaces and punctuation do not matter in a name. */
const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[\s'’_-]/g, '')

const RULE_OF_KEY = new Map(Object.entries(NAMED_RULES).map(([name, rule]) => [keyOf(name), rule]))

/** The B/S spelling of the rule with this name. */
export const ruleNamed = (name: string): string | undefined => RULE_OF_KEY.get(keyOf(name))

const USUAL_SPELLINGS = new Set(
  Object.values(NAMED_RULES).flatMap((rule) => [rule.toLowerCase(), rule.replace(/B(.*)\/S(.*)/, '$2/$1')]),
)

/** Whether this is a named rule, by its name or just as it is usually spelt. */
export const isWellKnown = (text: string): boolean =>
  USUAL_SPELLINGS.has(text.toLowerCase()) || RULE_OF_KEY.has(keyOf(text))

export const RULE_TABLE = 'a rule table (a .rule file)'

/** Each is tried on the rule in lower case, without spaces, apostrophes or hyphens. */
const OTHER_FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^r\d+,|^r\d+b\d+t\d+s|^\d+(,\d+){4}$|^(bugs|bosco|boscosrule)$/, 'a Larger than Life rule'],
  [
    /^[bs]?(\d[\da-z]*)?\/[bs]?(\d[\da-z]*)?\/[cg]?\d+[hv]?$|^g\d+\/?b\d|^map.{6,}\/\d+$|^(briansbrain|starwars)$/,
    'a Generations rule',
  ],
  [/^(w|rule)\d+$/, "one of Wolfram's one-dimensional rules"],
  [/^(ms?,?d?|2pca4,)\d+([,;]\d+){15}$/, 'a Margolus or partitioned rule'],
  [/^b[\dxyz]*\/?s[\dxyz]*l[eviol]?$/, 'a rule on a triangular grid'],
  [/^(?=.*[omp])b[\domp]*\/?s[\domp]*h$/, 'a non-totalistic hexagonal rule'],
  [/^b\d.*\|b\d/, 'an alternating rule'],
  [/.investigator$/, 'an Investigator rule'],
  [
    /^(wireworld|langtons|jvn|nobili|hutton|codd|devore|banks|bylloop|choureggia|evoloop|sdsr|perrier|tempesti|hpp)|turmite|emulated$|\.(rule|table|tree)$/,
    RULE_TABLE,
  ],
]

/** What a rule is, with its article, if it belongs to a family that is not run here. */
export function otherFamilyOf(text: string): string | undefined {
  const key = text.toLowerCase().replace(/[\s'’-]/g, '')
  return OTHER_FAMILIES.find(([shape]) => shape.test(key))?.[1]
}

/** Rules that go by a name, and the families that are recognised only to be refused. */

/** The best known, which are few enough for a menu. */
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
  LeapLife: 'B2n3/S23-q',
}

/** The best known of those with more states or a wider range, for a menu too. */
export const NAMED_RULES_BEYOND_LIFE: Record<string, string> = {
  "Brian's Brain": '/2/3',
  'Star Wars': '345/2/4',
  Fireworks: '2/13/21',
  Frogs: '12/34/3',
  "Bosco's Rule": 'R5,C0,M1,S34..58,B34..45,NM',
  Waffle: 'R7,C0,M1,S100..200,B75..170,NM',
  WireWorld: 'WireWorld',
}

/**
 * Every name that is read, each with the meaning that it has in LifeViewer, MCell or Golly. Bugs and Majority are left
 * out, since each is a Life-like rule in one of those and a Larger than Life rule in another.
 */
export const ALL_NAMED_RULES: Record<string, string> = {
  ...NAMED_RULES,
  AntiLife: 'B0123478/S01234678',
  Assimilation: 'B345/S4567',
  Bacteria: 'B34/S456',
  Blinkers: 'B345/S2',
  Castles: 'B3678/S135678',
  Coagulations: 'B378/S235678',
  'Corrosion of Conformity': 'B3/S124',
  DotLife: 'B3/S023',
  DrighLife: 'B367/S23',
  DryFlock: 'B37/S12',
  EightFlock: 'B3/S128',
  'Electrified Maze': 'B45/S12345',
  Flakes: 'B3/S012345678',
  Flock: 'B3/S12',
  Gems: 'B3457/S4568',
  'Gems Minor': 'B34578/S456',
  Geology: 'B3578/S24678',
  'Grounded Life': 'B35/S23',
  'H-Trees': 'B1/S012345678',
  HighFlock: 'B36/S12',
  Holstein: 'B35678/S4678',
  HoneyFlock: 'B38/S128',
  Iceballs: 'B25678/S5678',
  Invertamaze: 'B028/S0124',
  IronLife: 'B36/S238',
  'Land Rush': 'B36/S234578',
  LowDeath: 'B368/S238',
  LowLife: 'B3/S13',
  'Maze with Mice': 'B37/S12345',
  'Mazectric with Mice': 'B37/S1234',
  'Pedestrian Flock': 'B38/S12',
  'Persian Rug': 'B234/S',
  'Plow World': 'B378/S012345678',
  'Pseudo Life': 'B357/S238',
  'Pulsar Life': 'B3/S238',
  'Replicator 2': 'B1357/S02468',
  'Slow Blob': 'B367/S125678',
  SnowLife: 'B3/S1237',
  Stains: 'B3678/S235678',
  'Star Trek': 'B3/S0248',
  Vote: 'B5678/S45678',
  'Vote 4/5': 'B4678/S35678',
  'Walled Cities': 'B45678/S2345',
  'Hexagonal Life': 'B2/S34H',
  Parity: 'B13/S13V',
  GlideLife: 'B34ek5ak/S2-c34z',
  'Glimmering Garden': 'B3-jknr4ity5ijk6i8/S23-a4city6c7c',
  'Goat Flock': 'B2in3/S123a',
  klife: 'B34n/S23',
  'Movostill 3': 'B2e3aceij5-ijr/S23-a4',
  Omosso: 'B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n',
  Salad: 'B2i34c/S2-i3',
  SilverLife: 'B367/S2-i34q',
  Snowflakes: 'B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e',
  tDryLife: 'B37/S2-i34q',
  tHighLife: 'B36/S2-i34q',
  Turro: 'B2-a3c/S12-i',
  'Wild Seas': 'B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i',
  ...NAMED_RULES_BEYOND_LIFE,
  Banners: '2367/3457/5',
  BelZhab: '23/23/8',
  'BelZhab Sediment': '145678/23/8',
  Bloomerang: '234/34678/24',
  Bombers: '345/24/25',
  'Brain 6': '6/246/3',
  Burst: '0235678/3468/9',
  BurstII: '235678/3468/9',
  Caterpillars: '124567/378/4',
  Chenille: '05678/24567/6',
  'Circuit Genesis': '2345/1234/8',
  Cooties: '23/2/8',
  'Ebb&Flow': '012478/36/18',
  'Ebb&Flow II': '012468/37/18',
  Faders: '2/2/25',
  'Flaming Starbows': '347/23/8',
  'Frozen Spirals': '356/23/6',
  Glisserati: '035678/245678/7',
  Glissergy: '035678/245678/5',
  Lava: '12345/45678/8',
  Lines: '012345/458/3',
  'Living on the Edge': '345/3/6',
  'Meteor Guns': '01245678/3/8',
  Snake: '03467/25/6',
  SoftFreeze: '13458/38/6',
  Spirals: '2/234/5',
  Sticks: '3456/2/6',
  Swirl: '23/34/8',
  ThrillGrill: '1234/34/48',
  Transers: '345/26/5',
  TransersII: '0345/26/6',
  Wanderers: '345/34678/5',
  Worms: '3467/25/6',
  Xtasy: '1456/2356/16',
  Bosco: 'R5,C0,M1,S34..58,B34..45,NM',
  Bugsmovie: 'R10,C0,M1,S123..212,B123..170,NM',
  Globe: 'R8,C0,M1,S164..224,B74..252,NM',
  Majorly: 'R7,C0,M1,S113..225,B113..225,NM',
  ModernArt: 'R10,C255,M1,S2..3,B3..3,NM',
}

/** Case, spaces and punctuation do not matter in a name. */
const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[\s'’_-]/g, '')

const RULE_OF_KEY = new Map(Object.entries(ALL_NAMED_RULES).map(([name, rule]) => [keyOf(name), rule]))

/** The canonical spelling of the rule with this name. */
export const ruleNamed = (name: string): string | undefined => RULE_OF_KEY.get(keyOf(name))

const USUAL_SPELLINGS = new Set(
  Object.values(NAMED_RULES).flatMap((rule) => [rule.toLowerCase(), rule.replace(/B(.*)\/S(.*)/, '$2/$1')]),
)

/** Whether this is a named rule, by its name or just as it is usually spelt. */
export const isWellKnown = (text: string): boolean =>
  USUAL_SPELLINGS.has(text.toLowerCase()) || RULE_OF_KEY.has(keyOf(text))

/** The form in which the expressions below see a rule. */
const shapeOf = (text: string): string => text.toLowerCase().replace(/[\s'’-]/g, '')

const OTHER_FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^(jvn|nobili|hutton)\d*$/, "a rule of von Neumann's 29-state family"],
  [/^r\d+,.*,n[wg]|^nw\d+,nn\d/, 'a weighted rule'],
  [/^r\d+,.*,nl|^[bs]?[\dxyz]*\/?[bs/][\dxyz]*(\/[cg]?\d+)?l[eviol]?$/, 'a rule on a triangular grid'],
  [
    /^r\d+,.*,n([abdfhx23+*#]$|[@f][\da-f]+h?$)/,
    "an HROT rule whose neighbourhood is not Moore's, von Neumann's or a circle",
  ],
  [/^(g\d+)?r\d+b[\da-f]+s[\da-f]+z?$/, 'an HROT rule in hexadecimal'],
  [/^(ms?,?d?|2pca4,)\d+([,;]\d+){15}$/, 'a Margolus or partitioned rule'],
  [/^(?=.*[omp])b[\domp]*\/?s[\domp]*(\/[cg]?\d+)?h$/, 'a non-totalistic hexagonal rule'],
  [/^b\d.*\|b\d/, 'an alternating rule'],
  [/.investigator$/, 'an Investigator rule'],
]

/** What a rule is, with its article, if it belongs to a family that is not run here. */
export function otherFamilyOf(text: string): string | undefined {
  const shape = shapeOf(text)
  return OTHER_FAMILIES.find(([family]) => family.test(shape))?.[1]
}

const KNOWN_TABLES =
  /^(langtons|codd|devore|banks|bylloop|choureggia|evoloop|sdsr|perrier|tempesti|hpp)|turmite|emulated$|\.(rule|table|tree)$/

/** Whether this is the name of a well-known .rule file, and so no slip. */
export const isKnownTable = (text: string): boolean => KNOWN_TABLES.test(shapeOf(text))

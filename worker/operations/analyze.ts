import * as z from 'zod'
import { type Analysis, analyze, analyzeInDetail } from '../analysis/index.ts'
import { jsonAnswer } from './answer.ts'
import { patternOperation } from './pattern-operation.ts'
import { Bounds, booleanField } from './schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from './schemas/integer.ts'
import { RuleAndGrid, Warnings, writeRuleAndGrid } from './schemas/universe.ts'

const name = z.string().optional().describe('Its name in the pattern library, if it has one and the rule is B3/S23.')

export const CensusEntry = z
  .object({
    apgcode: z.string().describe("Canonical, or Catagolue's label `ov_...` for an object too large to spell."),
    name,
    count: Integer,
  })
  .meta({ id: 'CensusEntry' })

const Displacement = z.object({ x: Integer, y: Integer })

const Details = z
  .object({
    symmetry: z
      .string()
      .describe(
        "Of the input as it stands, by Catagolue's names, such as `D4_+1`. The last digit says where the centre " +
          'lies: 1 on a cell, 2 on an edge, 4 on a corner.',
      ),
    minPopulation: Integer.describe('Of what recurs: the least over one period.'),
    maxPopulation: Integer.describe('Of what recurs: the greatest over one period.'),
    heat: z.number().describe('Of what recurs: the mean number of cells that change in a generation.'),
    mod: Integer.describe('Of what recurs: the fewest generations after which it is back in any orientation.'),
    minRule: z.string().describe('Of what recurs: the least outer-totalistic rule in which it evolves the same way.'),
    maxRule: z.string().describe('The greatest such rule without B0. It works in every rule between the two.'),
    census: z.array(CensusEntry).describe('Of what recurs: its separate objects.'),
    envelope: Bounds.describe('Of what recurs in place: the box around all phases.'),
    volatility: z.number().describe('Of what recurs in place: of the cells that ever live, the share that change.'),
    strictVolatility: z.number().describe('Of the cells that ever live, the share that change with the full period.'),
    displacement: Displacement.describe("Of a gun or a puffer: how far it moves in one period. A gun's is zero."),
    speed: z.string().describe('Of a puffer: `c/2 orthogonal`.'),
    output: z.array(CensusEntry).describe('Of a gun or a puffer: what it sends out or leaves behind in each period.'),
  })
  .partial()
  .meta({
    id: 'AnalysisDetails',
    description: 'A figure is absent where it does not apply, or where the work or the memory does not suffice for it.',
  })

export const AnalysisAnswer = z
  .object({
    kind: z
      .enum(['still-life', 'oscillator', 'spaceship', 'dies', 'settles', 'grows', 'undecided'])
      .describe('One of the first three if the input itself recurs. `undecided` if the work or the memory ran out.'),
    certain: z.boolean().describe('Whether the answer is proved. Growth is only ever seen to last.'),
    period: Integer.optional().describe('Of a pattern that recurs, or that grows in a regular way.'),
    displacement: Displacement.optional().describe('How far it moves in one period.'),
    speed: z.string().optional().describe('Of a spaceship: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6 oblique`.'),
    apgcode: z
      .string()
      .optional()
      .describe("Canonical under the rule's own symmetries. Absent if it is too large, or needs its grid's edges."),
    name,
    lifespan: Integer.optional().describe(
      "The first generation that is empty, or from which on there is only the census. Counts on from the file's own.",
    ),
    generation: Integer.optional().describe('Of `undecided`: the generation reached.'),
    population: Integer.optional().describe('At `lifespan`, or at `generation`.'),
    census: z
      .array(CensusEntry)
      .optional()
      .describe(
        'Of `settles`: the objects, escaping spaceships too, by count descending, then by apgcode. Absent if what ' +
          'is left is too large to take apart, or is not made of objects, like a band around a torus.',
      ),
    growth: z.enum(['linear', 'quadratic', 'other']).optional().describe('How the population grows with time.'),
    cycle: Integer.optional().describe('On a finite grid: the generations after which every cell is back in place.'),
    details: Details.optional().describe('With `details=true`.'),
    ...RuleAndGrid.shape,
    warnings: Warnings,
  })
  .meta({ id: 'Analysis' })

/** The numbers that need not be whole. They stay numbers in every style. */
const FRACTIONS = new Set(['heat', 'volatility', 'strictVolatility'])

/** An analysis with each of its integers, however deep, in the caller's style. */
function writeAnalysis(analysis: Analysis, style: IntegerStyle): object {
  const write = (member: string, value: unknown): unknown =>
    typeof value === 'bigint' || (typeof value === 'number' && !FRACTIONS.has(member))
      ? writeInteger(value, style)
      : value
  return JSON.parse(JSON.stringify(analysis, write))
}

export const analyzeOperation = patternOperation({
  name: 'analyze',
  summary: 'What a pattern is, or what becomes of it',
  options: z.object({
    details: booleanField
      .optional()
      .describe("`true` adds `details`: symmetry, heat, volatility, the range of rules, a gun's output and more."),
  }),
  answer: AnalysisAnswer,
  run: ({ universe, options }, { budget }): Analysis => (options.details ? analyzeInDetail : analyze)(universe, budget),
  write: (analysis, { universe, integers, warnings }) =>
    jsonAnswer({ ...writeAnalysis(analysis, integers), ...writeRuleAndGrid(universe, integers), warnings }),
})

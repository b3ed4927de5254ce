import * as z from 'zod'
import { type Analysis, analyze } from '../analysis/index.ts'
import { jsonAnswer } from './answer.ts'
import { patternOperation } from './pattern-operation.ts'
import { Integer, type IntegerStyle, writeInteger } from './schemas/integer.ts'
import { RuleAndGrid, Warnings, writeRuleAndGrid } from './schemas/universe.ts'

const name = z.string().optional().describe('Its name in the pattern library, if it has one and the rule is B3/S23.')

const CensusEntry = z
  .object({
    apgcode: z.string().describe("Canonical, or Catagolue's label `ov_...` for an object too large to spell."),
    name,
    count: Integer,
  })
  .meta({ id: 'CensusEntry' })

export const AnalysisAnswer = z
  .object({
    kind: z
      .enum(['still-life', 'oscillator', 'spaceship', 'dies', 'settles', 'grows', 'undecided'])
      .describe('One of the first three if the input itself recurs. `undecided` if the work or the memory ran out.'),
    certain: z.boolean().describe('Whether the answer is proved. Growth is only ever seen to last.'),
    period: Integer.optional().describe('Of a pattern that recurs, or that grows in a regular way.'),
    displacement: z.object({ x: Integer, y: Integer }).optional().describe('How far it moves in one period.'),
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
    ...RuleAndGrid.shape,
    warnings: Warnings,
  })
  .meta({ id: 'Analysis' })

/** An analysis with each of its integers, however deep, in the caller's style. */
function writeAnalysis(analysis: Analysis, style: IntegerStyle): object {
  const write = (_: string, value: unknown): unknown =>
    typeof value === 'bigint' || typeof value === 'number' ? writeInteger(value, style) : value
  return JSON.parse(JSON.stringify(analysis, write))
}

export const analyzeOperation = patternOperation({
  name: 'analyze',
  summary: 'What a pattern is, or what becomes of it',
  options: z.object({}),
  answer: AnalysisAnswer,
  run: ({ universe }, { budget }): Analysis => analyze(universe, budget),
  write: (analysis, { universe, integers, warnings }) =>
    jsonAnswer({ ...writeAnalysis(analysis, integers), ...writeRuleAndGrid(universe, integers), warnings }),
})

/** "What is this?": the API's analysis of the pattern, in a sentence. */

import type { AnalysisAnswer } from '../../../../worker/api-types.ts'
import { figuresOf, nounOf } from '../../gallery/figures.ts'
import { call } from '../../player/api.ts'
import { grouped } from '../../player/geometry.ts'
import { byId, make, onClick, whileBusy } from '../dom.ts'
import type { Session } from '../model/session.ts'
import { report } from '../notice.ts'

const MAX_CENSUS_ROWS = 12
const GROWTH: Record<string, string> = { linear: ' at a steady rate', quadratic: ' ever faster, as the square of time' }

function sentenceOf(analysis: AnalysisAnswer): string {
  const { kind, certain, speed, growth = '' } = analysis
  const [period, lifespan, generation, population] = (['period', 'lifespan', 'generation', 'population'] as const).map(
    (field) => grouped(analysis[field] ?? 0),
  )
  const sentences: Record<string, string> = {
    'still-life': 'A still life: it never changes.',
    oscillator: `An oscillator: it repeats every ${period} generations.`,
    spaceship: `A spaceship: it repeats every ${period} generations, travelling at ${speed}.`,
    dies: `It dies out: nothing is left at generation ${lifespan}.`,
    settles: `It ${certain ? 'settles' : 'seems to settle'} at generation ${lifespan}, with ${population} cells.`,
    grows: `It ${certain ? 'grows' : 'seems to grow'} for ever${GROWTH[growth] ?? ''}${analysis.period ? `, with period ${period}` : ''}.`,
    undecided: `Too soon to say: at generation ${generation} it has ${population} cells, and is still changing.`,
  }
  return sentences[kind] ?? kind
}

type Census = NonNullable<AnalysisAnswer['census']>

function listOf(census: Census): Node[] {
  const rows = census
    .slice(0, MAX_CENSUS_ROWS)
    .map((entry) => make('li', {}, make('b', {}, grouped(entry.count)), ` ${nounOf(entry)}`))
  const rest = census.length - rows.length
  if (rest > 0) rows.push(make('li', {}, `and ${rest} more ${rest === 1 ? 'kind' : 'kinds'}`))
  return rows.length > 0 ? [make('ul', {}, ...rows)] : []
}

/** The objects that it leaves, makes or consists of. */
function objectsOf({ census, details: { census: parts = [], output, speed } = {} }: AnalysisAnswer): Node[] {
  if (output) return [make('p', {}, `In each period it ${speed ? 'leaves behind' : 'makes'}:`), ...listOf(output)]
  const isCompound = parts.length > 1 || Number(parts[0]?.count) > 1
  return isCompound ? [make('p', {}, 'It consists of:'), ...listOf(parts)] : listOf(census ?? [])
}

function describe(analysis: AnalysisAnswer): Node[] {
  const { name, apgcode, period, details = {} } = analysis
  const title = name ? [make('strong', {}, name), '. '] : []
  const code = apgcode && apgcode.length < 40 ? [' Its apgcode is ', make('code', {}, apgcode), '.'] : []
  const figures = figuresOf(details, period)
  return [
    make('p', {}, ...title, sentenceOf(analysis), ...code),
    ...objectsOf(analysis),
    ...(figures.length > 0 ? [make('p', { className: 'quiet' }, figures.join(' · '))] : []),
  ]
}

export function setUpIdentify(session: Session): void {
  const answer = byId('analysis')
  onClick('identify', () =>
    whileBusy('identify', async () => {
      answer.replaceChildren(
        ...describe(
          await call<AnalysisAnswer>('', 'analyze', { ...session.state.moment.source, details: true }, session.signal),
        ),
      )
    }).catch(report),
  )
  session.addEventListener('pattern', () => answer.replaceChildren())
}

/** "What is this?": the API's analysis of the pattern, in a sentence. */

import type { AnalysisAnswer } from '../../../worker/api-types.ts'
import { call } from '../player/api.ts'
import { grouped } from '../player/geometry.ts'
import { byId, make, onClick, whileBusy } from './dom.ts'
import { report } from './notice.ts'
import type { Session } from './session.ts'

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

function describe(analysis: AnalysisAnswer): Node[] {
  const { name, apgcode, census = [] } = analysis
  const title = name ? [make('strong', {}, name), '. '] : []
  const code = apgcode && apgcode.length < 40 ? [' Its apgcode is ', make('code', {}, apgcode), '.'] : []
  const rows = census
    .slice(0, MAX_CENSUS_ROWS)
    .map((entry) => make('li', {}, make('b', {}, grouped(entry.count)), ` ${entry.name ?? entry.apgcode}`))
  if (census.length > rows.length) rows.push(make('li', {}, `and ${census.length - rows.length} more kinds`))
  return [make('p', {}, ...title, sentenceOf(analysis), ...code), ...(rows.length > 0 ? [make('ul', {}, ...rows)] : [])]
}

export function setUpIdentify(session: Session): void {
  const answer = byId('analysis')
  onClick('identify', () =>
    whileBusy('identify', async () => {
      answer.replaceChildren(
        ...describe(await call<AnalysisAnswer>('', 'analyze', session.player.source, session.signal)),
      )
    }).catch(report),
  )
  session.addEventListener('pattern', () => answer.replaceChildren())
}

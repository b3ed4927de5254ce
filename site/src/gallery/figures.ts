/** An analysis's details in words, for the gallery and the playground. */

type Count = number | string | bigint

interface Counted {
  readonly apgcode: string
  readonly name?: string
  readonly count: Count
}

/** What the API's details and the library's have in common. */
interface Figures {
  readonly symmetry?: string
  readonly minPopulation?: Count
  readonly maxPopulation?: Count
  readonly heat?: number
  readonly mod?: Count
  readonly minRule?: string
  readonly maxRule?: string
  readonly volatility?: number
  readonly speed?: string
}

const whole = (count: Count): string => BigInt(count).toLocaleString('en')
const rounded = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 2 })

/** An object's name as it reads after its count: `blocks`, `loaves`. A code or a phrase gets `×` before it. */
export function nounOf({ apgcode, name, count }: Counted): string {
  if (name && Number(count) === 1) return name
  if (!name || /\d|s$|-(on|with|and|of)-|-.$/.test(name)) return `× ${name ?? apgcode}`
  if (name.endsWith('loaf')) return `${name.slice(0, -1)}ves`
  return /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : `${name}${/(x|z|ch|sh)$/.test(name) ? 'es' : 's'}`
}

export const countOf = (entry: Counted): string => `${whole(entry.count)} ${nounOf(entry)}`

export function cellsOf({ minPopulation: least, maxPopulation: most }: Figures): string | undefined {
  if (least === undefined || most === undefined) return undefined
  if (least !== most) return `${whole(least)} to ${whole(most)} cells`
  return `${whole(least)} ${Number(least) === 1 ? 'cell' : 'cells'}`
}

export const heatOf = ({ heat }: Figures): string | undefined => (heat ? `Heat ${rounded(heat)}` : undefined)

/** Each figure that tells something, as a short phrase. */
export function figuresOf(figures: Figures, period?: Count): string[] {
  const { symmetry, mod, minRule, maxRule, volatility, speed } = figures
  return [
    speed && `Speed ${speed}`,
    cellsOf(figures),
    heatOf(figures),
    volatility && `Volatility ${rounded(volatility)}`,
    mod !== undefined && mod !== period && `Mod ${whole(mod)}`,
    symmetry && (symmetry === 'C1' ? 'No symmetry' : `Symmetry ${symmetry}`),
    minRule && (minRule === maxRule ? `Works in ${minRule} only` : `Works from ${minRule} to ${maxRule}`),
  ].filter((phrase) => typeof phrase === 'string')
}

/** What choice.ts knows of an engine's time with a run, which it judges span by span. */

/**
 * A pattern is settling while its population or its work rate is below this share of what it was so many spans ago,
 * at a third of its age. Over a single span, a soup's decline is smaller than its ups and downs.
 */
const SETTLING = 0.97
const SETTLING_SPANS = 4

/** The population at the end of a span, and the work for each of its generations. */
interface Span {
  readonly population: number
  readonly rate: number
}

function isSettling(earlier: readonly Span[], { population, rate }: Span): boolean {
  // Chaos hardly ever has the same population twice running, and ash nearly always does.
  if (population === earlier.at(-1)?.population) return false
  return population < earlier[0].population * SETTLING || rate < earlier[0].rate * SETTLING
}

/** What is known of the present engine's time with the run. Rates are work for each generation. */
export class Stint {
  /** The engine's own count of generations when the present span began. */
  spanStart = 0n
  /** Advancing and reading together, in the present span. */
  spanWork = 0
  /** That of the finished spans. */
  work = 0
  lastRate: number | undefined
  /** On tiles, the latest spans, the oldest first. The first of all stands for the start, and has no rate. */
  readonly spans: Span[] = []
  /** On HashLife, how much more work it has taken than tiles would have. */
  lag = 0

  /** Ends the span at the engine's generation `elapsed`, and starts the next. */
  endSpan(elapsed: bigint): { work: number; generations: number; rate: number; lastRate: number | undefined } {
    const { spanWork: work, lastRate } = this
    const generations = Number(elapsed - this.spanStart)
    this.work += work
    this.lastRate = work / generations
    this.spanStart = elapsed
    this.spanWork = 0
    return { work, generations, rate: this.lastRate, lastRate }
  }

  /** Keeps a span of tiles, and says whether the pattern is settling. */
  addSpan(span: Span): boolean {
    const settles = isSettling(this.spans, span)
    if (this.spans.push(span) > SETTLING_SPANS) this.spans.shift()
    return settles
  }
}

/** The population over time, as SVG. Both axes are reckoned in bigints, since either may pass what a float holds. */

import type { Output } from '../formats/output.ts'
import { visitFrames } from '../frames/sequence.ts'
import { type Budget, ExhaustedError, type Universe } from '../life/index.ts'
import { max } from '../life/integers.ts'
import { type ChartOptions, DEFAULT_CHART_COUNT, DEFAULT_CHART_SIZE } from './options.ts'
import { hexOf, type Palette, paletteOf, textColourOn } from './palette.ts'
import { withDrawingError } from './still.ts'
import { FONT, writeSvgFile } from './svg-file.ts'

/** The drawing's own units, which `size` scales. */
const [WIDTH, HEIGHT] = [640, 360]
const [LEFT, RIGHT, TOP, BOTTOM] = [72, 606, 40, 308]

/** An axis has at most this many intervals. */
const INTERVALS = 6n

/** From here on a number is written as `1.5e9`, and generations are counted from the first that is shown. */
const LEAST_LONG = 10n ** 6n
const MOST_CAPTION_DIGITS = 30

/** The run may take this part of the budget. The rest is for writing. */
const RUN_SHARE = 0.85

const WORK_PER_POINT = 1500

/** The least of 1, 2, 5, 10, 20, ... that divides a span into few enough intervals. */
function intervalFor(span: bigint): bigint {
  const power = 10n ** BigInt(Math.max(0, `${span}`.length - 2))
  return ([1n, 2n, 5n, 10n].find((factor) => factor * power * INTERVALS >= span) ?? 20n) * power
}

const grouped = (value: bigint): string => `${value}`.replace(/\B(?=(\d{3})+$)/g, ',')

/** To four digits, which is exact for a tick. */
function short(value: bigint): string {
  if (value < LEAST_LONG) return grouped(value)
  const digits = `${value}`
  return `${Number(digits.slice(0, 4)) / 1000}e${digits.length - 1}`
}

interface Axis {
  readonly ticks: readonly bigint[]
  /** Where a value lies in the drawing. */
  place(value: bigint): number
}

function axisOf(least: bigint, most: bigint, from: number, to: number): Axis {
  const span = max(1n, most - least)
  const interval = intervalFor(span)
  const ticks: bigint[] = []
  for (let tick = ((least + interval - 1n) / interval) * interval; tick <= most; tick += interval) ticks.push(tick)
  return { ticks, place: (value) => (10 * from + Number(((value - least) * BigInt(10 * (to - from))) / span)) / 10 }
}

function writeChart(
  populations: readonly bigint[],
  first: bigint,
  step: bigint,
  palette: Palette,
  output: Output,
): void {
  const peak = populations.reduce((a, b) => max(a, b), 1n)
  const interval = intervalFor(peak)
  const up = axisOf(0n, ((peak + interval - 1n) / interval) * interval, BOTTOM, TOP)
  const origin = first < LEAST_LONG ? first : 0n
  const along = axisOf(origin, origin + step * BigInt(populations.length - 1), LEFT, RIGHT)
  const since = `${first}`.length > MOST_CAPTION_DIGITS ? `about ${short(first)}` : grouped(first)
  const { background, foreground, gridline } = palette

  if (background) output.line(`<rect width="${WIDTH}" height="${HEIGHT}" fill="${hexOf(background)}"/>`)
  const rules = up.ticks.map((tick) => `M${LEFT} ${up.place(tick)}H${RIGHT}`)
  const marks = along.ticks.map((tick) => `M${along.place(tick)} ${BOTTOM}v5`)
  const opacity = background ? '' : ' stroke-opacity=".4"'
  output.line(`<path stroke="${hexOf(gridline)}"${opacity} d="${rules.join('')}${marks.join('')}"/>`)

  const points = populations.map((population, i) => `${along.place(origin + step * BigInt(i))},${up.place(population)}`)
  const [line, colour] = [points.join(' '), hexOf(foreground)]
  output.line(`<polygon fill="${colour}" fill-opacity=".15" points="${LEFT},${BOTTOM} ${line} ${RIGHT},${BOTTOM}"/>`)
  output.line(`<polyline stroke="${colour}" stroke-width="1.5" stroke-linejoin="round" points="${line}"/>`)

  output.line(`<g fill="${hexOf(textColourOn(background))}" ${FONT} font-size="13" text-anchor="middle">`)
  for (const tick of up.ticks) {
    output.line(`<text x="${LEFT - 8}" y="${up.place(tick)}" dy="4" text-anchor="end">${short(tick)}</text>`)
  }
  for (const tick of along.ticks) output.line(`<text x="${along.place(tick)}" y="${BOTTOM + 20}">${short(tick)}</text>`)
  output.line(`<text x="16" y="22" text-anchor="start" font-weight="600">Population</text>`)
  const caption = origin === first ? 'Generation' : `Generations after ${since}`
  output.line(`<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 12}" font-weight="600">${caption}</text></g>`)
}

/**
 * With a `count`, exactly those points or an error. Without, the chart ends where the budget does.
 * @param limit The most bytes that the file may have.
 */
export function renderChart(initial: Universe, options: ChartOptions, limit: number, budget: Budget): Uint8Array[] {
  const { start = 0n, step = 1n, count = DEFAULT_CHART_COUNT, size = DEFAULT_CHART_SIZE } = options
  const palette = paletteOf(options)
  const populations: bigint[] = []
  const share = budget.share(budget.remaining * RUN_SHARE)
  try {
    visitFrames(initial, { start, step, count }, share, ({ population }) => {
      share.spend(WORK_PER_POINT, 'charting the population')
      return populations.push(population) > 0
    })
  } catch (error) {
    // One point makes no line.
    const mayEndHere = options.count === undefined && populations.length >= 2
    if (!(mayEndHere && error instanceof ExhaustedError)) throw error
  }
  const first = initial.generation + start
  const last = first + step * BigInt(populations.length - 1)
  const file = {
    source: initial,
    attributes: `width="${size}" height="${Math.round((size * HEIGHT) / WIDTH)}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" fill="none"`,
    title: options.title,
    defaultTitle: `The population of a pattern of ${initial.rule.name} from generation ${first} to ${last}`,
    cure: 'Ask for a smaller count.',
    writeBody: (output: Output): void => writeChart(populations, first, step, palette, output),
  }
  return withDrawingError(initial, () => writeSvgFile(file, limit, budget))
}

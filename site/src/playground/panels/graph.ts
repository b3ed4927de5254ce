/** The population over the generations that were lately shown. */

import { grouped } from '../../player/geometry.ts'
import { byId } from '../dom.ts'
import type { Session } from '../model/session.ts'

const MAX_SAMPLES = 600
/** A longer gap is a jump, and a line across it would claim to know what happened between. */
const MAX_GAP = 4096n
/** So that the first few generations do not stretch across the whole graph. */
const MIN_SPAN = 60

export function setUpGraph(session: Session): void {
  const { player } = session
  let samples: { generation: bigint; population: bigint }[] = []

  function add(): void {
    const { generation, population } = player
    samples = samples.filter((sample) => sample.generation < generation).slice(1 - MAX_SAMPLES)
    if (generation - (samples.at(-1)?.generation ?? generation) > MAX_GAP) samples = []
    samples.push({ generation, population })

    const first = samples[0].generation
    const span = Math.max(Number(generation - first), MIN_SPAN)
    let peak = 0n
    for (const sample of samples) if (sample.population > peak) peak = sample.population
    const xOf = (at: bigint): string => ((100 * Number(at - first)) / span).toFixed(2)
    const yOf = (count: bigint): string => (100 - (92 * Number(count)) / Number(peak || 1n)).toFixed(2)
    const line = samples.map((sample) => `${xOf(sample.generation)},${yOf(sample.population)}`).join(' ')
    byId('graph-line').setAttribute('points', line)
    byId('graph-area').setAttribute('points', `0,100 ${line} ${xOf(generation)},100`)
    byId('graph-text').textContent = `Peak ${grouped(peak)} since generation ${grouped(first)}`
  }

  session.addEventListener('pattern', () => {
    samples = []
    add()
  })
  player.addEventListener('life-frame', add)
  add()
}

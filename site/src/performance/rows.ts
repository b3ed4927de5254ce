/** The benchmark's kinds of row, each as a line of a bar chart. */

export interface Race {
  name: string
  detail: string
  ms: number
  /** What Edgelife is timed beside. */
  peer: string
  peerMs: number
  ratio: number
}

interface GollyRow {
  name: string
  algorithm: string
  edgelife: { ms: number }
  golly: { ms: number }
  ratio: number
}

function gollyRace({ name, algorithm, edgelife, golly, ratio }: GollyRow, detail: string): Race {
  return { name, detail, ms: edgelife.ms, peer: algorithm, peerMs: golly.ms, ratio }
}

export const jumpRace = (row: GollyRow & { generations: string }): Race => gollyRace(row, `at ${row.generations}`)

export const framesRace = (row: GollyRow & { step: number; count: number }): Race =>
  gollyRace(row, `${row.count.toLocaleString('en')} frames, ${row.step.toLocaleString('en')} apart`)

export function libraryRace(row: { name: string; ms: number; plainMs: number; ratio: number }): Race {
  return { name: row.name, detail: '', ms: row.ms, peer: 'the loop', peerMs: row.plainMs, ratio: row.ratio }
}

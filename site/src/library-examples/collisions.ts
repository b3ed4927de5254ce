import { analyze, evolve, readUniverse, transform, translate, union } from 'edgelife'

const glider = readUniverse({ pattern: 'bo$2bo$3o!' }) // It flies down and right.
const outcomes = new Map<string, number>()

// The other comes head-on or from the side. Try each lane, and each timing on it.
for (const [turn, y] of [
  ['rot180', 20],
  ['flip-x', 0],
] as const) {
  for (let phase = 0; phase < 4; phase++) {
    const other = transform(evolve(glider, phase), turn)
    for (let dy = -12; dy <= 12; dy++) {
      for (const x of turn === 'rot180' ? [20] : [20, 21]) {
        const fate = analyze(union(glider, translate(other, x, y + dy)))
        if (fate.kind === 'settles' && fate.lifespan === 0n) continue // They miss each other.
        const census = fate.kind === 'settles' ? fate.census : undefined
        const outcome = census?.map(({ count, name, apgcode }) => `${count} ${name ?? apgcode}`).join(', ') ?? 'nothing'
        outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1)
      }
    }
  }
}
for (const [outcome, times] of [...outcomes].sort((a, b) => b[1] - a[1])) console.log(times, outcome)

import { Budget, readUniverse, Simulation } from 'edgelife'

const simulation = new Simulation(readUniverse({ pattern: 'bo$2bo$3o!' }))
for (const x of [8, 9, 10]) simulation.setCell(x, 1, true)
simulation.step(5)

const cells = simulation.getCells(new Uint8Array(12 * 5), { x: 0, y: 0, width: 12, height: 5 })
for (let y = 0; y < 5; y++) console.log(cells.subarray(y * 12, (y + 1) * 12).join(''))

// A long way, in slices of about 5 ms, between which other work can run.
for (let left = 10n ** 12n; left > 0n; ) {
  left -= simulation.step(left, new Budget(5e6))
  await new Promise((resolve) => setTimeout(resolve))
}
console.log(simulation.generation, simulation.population)
simulation.dispose()

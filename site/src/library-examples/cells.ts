import { evolve, readUniverse, stepCells, toCells } from 'edgelife'

const size = { width: 3, height: 3 }
const cells = Uint8Array.of(0, 0, 0, 1, 1, 1, 0, 0, 0)

stepCells(cells, 1, size)
console.log(cells.join(''))

const universe = evolve(readUniverse({ board: cells, ...size }), 1)
console.log(toCells(universe, cells, size).join(''))

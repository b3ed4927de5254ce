import { coloursOf, evolve, readUniverse, setCell, toBoard } from 'edgelife'

// In WireWorld, 3 is wire, 1 an electron's head and 2 its tail.
const wire = readUniverse({ board: [[2, 3, 3, 3, 3]], rule: 'WireWorld' })
const later = evolve(setCell(wire, 1, 0, 1), 2)

console.log(toBoard(later)[0].join(' '))
console.log(later.rule.states, coloursOf(later.rule)[3].toString(16))

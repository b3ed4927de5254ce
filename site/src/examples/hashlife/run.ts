import { jump } from './leap.ts'
import { fromBoard } from './quadtree.ts'

const rPentomino = [
  [0, 1, 1],
  [1, 1, 0],
  [0, 1, 0],
]
const { population } = jump(fromBoard(rPentomino, 2), 64)
console.log(`${population} cells at generation ${2n ** 64n}`)

import { fromBoard, type Square, toBoard } from '../../examples/hashlife/quadtree.ts'
import { counted, looksOf } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'

const TOP_LEVEL = 4
const WIDTH = 360
/** For each level: where its squares' tops lie, and the most room that one takes. */
const TOPS = [342, 284, 206, 112, 4]
const SIDES = [14, 24, 36, 52, 72]

const quartersOf = (square: Square): Square[] => (square.level ? [square.nw, square.ne, square.sw, square.se] : [])

/** The distinct squares of each level, from single cells up. */
function levelsOf(root: Square): Square[][] {
  const levels = [[root]]
  while (levels[0][0].level > 0) levels.unshift([...new Set(levels[0].flatMap(quartersOf))])
  return levels
}

function drawTree(levels: Square[][], path: Square[], chosen: Square): string {
  const boxOf = (square: Square) => {
    const row = levels[square.level]
    const room = WIDTH / row.length
    const side = Math.min(SIDES[square.level], room - 4)
    return { centre: room * (row.indexOf(square) + 0.5), top: TOPS[square.level], side }
  }
  const drawEdges = (square: Square) =>
    quartersOf(square).map((quarter, i) => {
      const [from, to] = [boxOf(square), boxOf(quarter)]
      const start = `x1="${from.centre + ((i - 1.5) * from.side) / 4}" y1="${from.top + from.side}"`
      const kind = path.includes(square) && path.includes(quarter) ? 'on-path' : ''
      return `<line class="${kind}" ${start} x2="${to.centre}" y2="${to.top}"/>`
    })
  const drawSquare = (square: Square) => {
    const { centre, top, side } = boxOf(square)
    const cells = toBoard(square).flatMap((row, y) => row.map((cell, x) => (cell ? `M${x} ${y}h1v1h-1z` : '')))
    const kind = square === chosen ? 'chosen' : path.includes(square) ? 'on-path' : ''
    return `<g transform="translate(${centre - side / 2} ${top})">
      <rect class="${kind}" width="${side}" height="${side}"/>
      <path transform="scale(${side / 2 ** square.level})" d="${cells.join('')}"/>
    </g>`
  }
  return [...levels.flat().flatMap(drawEdges), ...levels.flat().map(drawSquare)].join('')
}

/** A board beside its quadtree, in which equal squares are one. */
class TreeFigure extends Figure {
  #squareAt(level: number, x: number, y: number): Square {
    const side = 2 ** level
    return fromBoard(this.board, level, x - (x % side), y - (y % side))
  }

  protected render(): void {
    const level = this.position()
    const levels = levelsOf(fromBoard(this.board, TOP_LEVEL))
    const path = levels.map((_, i) => this.#squareAt(i, this.pointed.x, this.pointed.y))
    const side = 2 ** level
    const isCopy = this.board.map((row, y) =>
      row.map((_, x) => (x % side) + (y % side) === 0 && this.#squareAt(level, x, y) === path[level]),
    )
    this.show(
      'board',
      looksOf(this.board, (x, y) => (isCopy[y - (y % side)][x - (x % side)] ? { mark: 'near' } : {})),
    )
    this.find('tree').innerHTML = drawTree(levels, path, path[level])
    const copies = counted(isCopy.flat().filter(Boolean).length, 'place')
    const unshared = (4 ** (TOP_LEVEL + 1) - 1) / 3
    this.say(
      `This ${side} × ${side} square stands in ${copies}, and is stored once. ` +
        `The tree has ${levels.flat().length} squares; without sharing it would have ${unshared}.`,
    )
  }
}

customElements.define('tree-figure', TreeFigure)

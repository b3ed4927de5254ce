import { CENTRE, CONWAY, countNeighbours, makeRule } from '../../worker/life/index.ts'
import { seededRandom } from './cells.ts'

export const totalistic = (births, survivals) =>
  makeRule(`B${births.join('')}/S${survivals.join('')}`, (neighbourhood) =>
    (neighbourhood & CENTRE ? survivals : births).includes(countNeighbours(neighbourhood)),
  )

/** A rule with no symmetry at all, under which empty space stays empty. */
export function randomTable(seed) {
  const random = seededRandom(seed)
  return makeRule(`table ${seed}`, (neighbourhood) => neighbourhood !== 0 && random() < 0.3)
}

/** Life, but for the opposite fate in a few neighbourhoods, none of them empty. */
export function nearLife(seed, exceptions) {
  const random = seededRandom(seed)
  const flipped = new Set()
  while (flipped.size < exceptions) flipped.add(1 + Math.floor(random() * 511))
  const lives = (neighbourhood) => (CONWAY.table[neighbourhood] === 1) !== flipped.has(neighbourhood)
  return makeRule(`Life with ${exceptions} exceptions`, lives)
}

export const generations = (base, states) => ({ name: `${base.name}/${states}`, states, class: 'generations', base })

/** Cells are born and survive at about a third of a full neighbourhood, which keeps a soup going. */
export function largerThanLife(range, shape, states = 2) {
  const size = Math.round((2 * range + 1) ** 2 * { moore: 1, 'von-neumann': 0.55, circular: 0.8 }[shape])
  const share = (part) => Math.max(1, Math.round(size * part))
  return {
    name: `range ${range}, ${shape}, ${states} states`,
    states,
    class: 'larger-than-life',
    range,
    shape,
    births: [
      [share(0.15), share(0.2)],
      [share(0.26), share(0.38)],
    ],
    survivals: [[share(0.22), share(0.48)]],
  }
}

/** A decision tree with no symmetry and a few nodes to a level, under which empty space stays empty. */
export function randomTree(seed, states, neighbours) {
  const random = seededRandom(seed)
  const pick = (count) => Math.floor(random() * count)
  const width = 6
  const entries = new Uint32Array((neighbours + 1) * width * states).map((_, i) => {
    const [level, place] = [Math.floor(i / (width * states)), i % (width * states)]
    if (level === 0) return place === 0 || random() < 0.6 ? 0 : pick(states)
    return ((level - 1) * width + (place === 0 ? 0 : pick(width))) * states
  })
  const tree = { neighbours, entries, root: neighbours * width * states }
  return { name: `tree ${seed}, ${states} states, ${neighbours} neighbours`, states, class: 'tree', tree }
}

/** A decision tree that gives every neighbourhood but the empty one a state of its own, at random. */
export function fullTree(seed, states, neighbours) {
  const random = seededRandom(seed)
  const entries = Array.from({ length: states ** (neighbours + 1) }, (_, i) => i && Math.floor(random() * states))
  // Each level lists the nodes of the one below, until it is a single node.
  let root = 0
  while (entries.length - root > states) {
    const end = entries.length
    for (; root < end; root += states) entries.push(root)
  }
  const tree = { neighbours, entries: Uint32Array.from(entries), root }
  return { name: `full tree ${seed}, ${states} states, ${neighbours} neighbours`, states, class: 'tree', tree }
}

/** The patterns of the article on other families of rules. */

import { readUniverse, toText } from 'edgelife'

export const BRAIN_SOUP = toText(
  readUniverse({ soup: 'brain', soupSize: '64,36', density: 0.1, rule: '/2/3', edges: 'wrap', width: 64, height: 36 }),
  'rle',
)

/** Two clocks, each with a diode. The marks are WireWorld's states in order: empty, head, tail and wire. */
export const DIODES = [
  '.tH##.........##..........',
  '#....##########.##########',
  '.####.........##..........',
  '..........................',
  '..........................',
  '..........................',
  '.tH##.........##..........',
  '#....#########.###########',
  '.####.........##..........',
].map((row) => [...row].map((mark) => '.Ht#'.indexOf(mark)))

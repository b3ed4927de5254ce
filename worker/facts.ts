/** What the site's pages are built from, beyond the package's entries. It is for build time, and for no browser. */

export { MAX_ROW_CELLS } from './formats/boards/state-board.ts'
export { MAX_MACROCELL_LEVEL, MAX_NODES } from './formats/macrocell/reader.ts'
export { MAX_COMMENTS, MAX_NOTE_BYTES } from './formats/notes.ts'
export { MAX_CELLS } from './formats/points/scattered-cells.ts'
export { SYMMETRIES } from './formats/soup.ts'
export { PROBLEMS } from './http/answers/problem.ts'
export { EDGES } from './life/index.ts'
export { LEAF_SIDE } from './life/tree/nodes.ts'
export {
  MAX_BAND_PIECES,
  MAX_PIECES,
  MAX_STATE_BAND_PIECES,
  MAX_STATE_WAITING_NODES,
  MAX_WAITING_NODES,
} from './life/tree/row-builder.ts'
export { MAX_SECTORS, SECTOR_SIDE } from './life/tree/sectors.ts'
export { PATTERNS_CREDIT } from './patterns/index.ts'
export { ALL_NAMED_RULES, NAMED_RULES, NAMED_RULES_BEYOND_LIFE } from './rules/names.ts'

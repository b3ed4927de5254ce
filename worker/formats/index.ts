/** Patterns as text. Bytes go through `decode`, a reader and `place`; a universe through `write`. */

export { encodeApgcode } from './apgcode.ts'
export { readBoard } from './boards/json.ts'
export { hasPreamble, patternNameIn, readPattern } from './detect/detect.ts'
export { type PlaceOptions, place } from './place.ts'
export { readPoints } from './points/json.ts'
export { RuleChoice } from './rule-choice.ts'
export type { Source, Warning } from './source.ts'
export { decode } from './text/decode.ts'
export {
  FORMATS,
  type Format,
  requireFormatFor,
  type WriteOptions,
  workOfWritingChaos,
  write,
  writeDefault,
  writeState,
} from './write.ts'

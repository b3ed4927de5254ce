/** The library of named patterns. */

export { PATTERNS, PATTERNS_CREDIT } from './entries/index.ts'
export { entryOfName, nameOfApgcode } from './lookup.ts'
export { type NamedPattern, PATTERN_KINDS, type PatternKind } from './named-pattern.ts'
export { readPatternOrName, universeOfName } from './read.ts'
export { searchEntries } from './search.ts'

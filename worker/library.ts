/**
 * What `import ... from 'edgelife'` offers. Every function is synchronous, takes an optional work budget as its last
 * argument (unlimited by default), and throws the errors that the API answers with.
 */

export * from './library/analysis.ts'
export type { CellWindow } from './library/arguments.ts'
export * from './library/build.ts'
export type { CellRegion, CellView } from './library/cell-array.ts'
export * from './library/cells.ts'
export * from './library/census.ts'
export * from './library/check.ts'
export * from './library/evolve.ts'
export * from './library/exercises.ts'
export * from './library/json.ts'
export * from './library/patterns.ts'
export * from './library/pictures.ts'
export * from './library/read.ts'
export * from './library/simulation.ts'
export type * from './library/sources.ts'
export * from './library/states.ts'
export * from './library/write.ts'
export type { Box, Grid, Notes, Pattern, RuleBase as Rule, Universe } from './life/index.ts'
export {
  Budget,
  BudgetExceededError,
  EdgelifeError,
  InvalidPatternError,
  InvalidRequestError,
  InvalidRuleError,
  MemoryExceededError,
  OutputTooLargeError,
  TooLargeError,
  UnknownPatternError,
  UnsupportedRuleError,
} from './life/index.ts'

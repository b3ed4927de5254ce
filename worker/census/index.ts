/** What many soups leave. */

export { MAX_SOUP_WORK } from './allowance.ts'
export * from './census.ts'
export * from './range.ts'
export { tallySoups } from './soups.ts'
export * from './tally.ts'
export * from './write.ts'

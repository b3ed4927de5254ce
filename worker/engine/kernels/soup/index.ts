/** The exports for soups, which run on tiles. */

export { soupListIslands } from './islands'
export { soupAdvance, soupAge, soupOpen, soupStep } from './soup'

import * as fc from 'fast-check'
import { SEEDED } from './cells.ts'

/** Checks a property of one arbitrary. await-properties.grit sees to it that each call is awaited. */
// biome-ignore lint/plugin: the rule knows this wrapper by name.
export const forAll = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), SEEDED)

/** Seeded damage to valid inputs. FUZZ_SEED and FUZZ_RUNS give a longer search than the one in every test run. */

import * as fc from 'fast-check'
import { expect } from 'vitest'
import { EdgelifeError } from '../../worker/life/index.ts'
import { SEEDED } from '../support/cells.ts'

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? SEEDED.seed), numRuns: Number(process.env.FUZZ_RUNS ?? 2000) }

const MARKS = [...'\n\r \t$!#[]{}()"\',;:-+=&%\\*./0129obOé\0\ufeff']
const WORDS = ['9999', '9'.repeat(17), String(2n ** 511n), '1e9', 'true', '\r\n', '--', '\\u', '```', '[[ ', ' ]]']

const piece = fc.oneof(fc.constantFrom('', ...MARKS, ...WORDS), fc.string({ maxLength: 2 }))

/** Each takes a text and a place in it. */
const edit = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.tuple(fc.nat(3), piece).map(([cut, put]) => ({ cut, put, copies: 0 })),
  },
  fc.tuple(fc.nat(20), fc.nat(40)).map(([cut, copies]) => ({ cut, put: '', copies })),
  fc.constant({ cut: Number.POSITIVE_INFINITY, put: '', copies: 0 }),
)

/** One of the samples, with up to four stretches replaced, repeated or cut off. */
export const mutated = (samples) =>
  fc.tuple(fc.constantFrom(...samples), fc.array(fc.tuple(fc.nat(), edit), { maxLength: 4 })).map(([sample, edits]) =>
    edits.reduce((text, [place, { cut, put, copies }]) => {
      const at = place % (text.length + 1)
      return text.slice(0, at) + put + text.slice(at, at + cut).repeat(copies) + text.slice(at + cut)
    }, sample),
  )

/**
 * Gives each input to `parse`, which may refuse it only with one of Edgelife's own errors, and each result to `check`.
 * Both outcomes must be common, or else the samples have stopped reaching the parser.
 */
export async function fuzz(inputs, parse, check = () => {}) {
  const outcomes = { read: 0, refused: 0 }
  const property = fc.property(inputs, (input) => {
    let result
    try {
      result = parse(input)
    } catch (error) {
      if (!(error instanceof EdgelifeError)) throw error
      expect(error.message).not.toMatch(/\bNaN\b|\bundefined\b|\[object /)
      outcomes.refused++
      return
    }
    outcomes.read++
    check(result, input)
  })
  // biome-ignore lint/plugin: the rule knows this wrapper by name.
  await fc.assert(property, RUNS)
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(RUNS.numRuns / 50)
}

/**
 * A census that was stopped, as a file. Version 1 is one JSON object:
 *
 *     { "format": "edgelife-census", "version": 1, "range": SoupRange, "tally": Tally }
 *
 * The tally is that of the range's first soups. Every later release reads this version.
 */

import { readFileSync } from 'node:fs'
import * as z from 'zod'
import type { SoupRange, Tally } from '../../census/index.ts'
import { censusOperation } from '../../operations/index.ts'
import { readInput } from '../answers.ts'
import { CommandError, isRefusal, reasonOf } from '../errors.ts'
import { textAnswer, writeWhole } from '../output.ts'

const FORMAT = 'edgelife-census'
const VERSION = 1

export interface SavedCensus {
  readonly range: SoupRange
  readonly tally: Tally
}

const Count = z.int().min(0)

const Heading = z.object({ format: z.literal(FORMAT), version: z.int() })

const Contents = z
  .object({
    range: z.object({ seed: z.string(), start: Count, count: Count, rule: z.string(), symmetry: z.string() }),
    tally: z.object({
      soups: Count,
      objects: z.array(z.object({ apgcode: z.string().regex(/^\w+$/), count: Count, samples: z.array(Count).min(1) })),
      unsettled: z.array(Count),
      unsettledCount: Count,
    }),
  })
  .refine(({ range, tally }) => tally.soups <= range.count)

export function saveCensus(path: string, { range: { seed, start, count, rule, symmetry }, tally }: SavedCensus): void {
  const range = { seed, start, count, rule, symmetry }
  writeWhole(path, textAnswer(JSON.stringify({ format: FORMAT, version: VERSION, range, tally })).chunks)
}

function jsonIn(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)))
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw new CommandError(`Cannot read ${path}: ${reasonOf(error)}. To start a new census, give its seed as --seed.`)
  }
}

export function readSavedCensus(path: string): SavedCensus {
  const json = jsonIn(path)
  const version = Heading.safeParse(json).data?.version
  if (version === undefined) {
    throw new CommandError(`${path} is not a saved census, or not all of one. Give the file that Ctrl-C left.`)
  }
  if (version > VERSION) {
    throw new CommandError(`${path} has version ${version}, and this release reads up to ${VERSION}. Update Edgelife.`)
  }
  const contents = Contents.safeParse(json).data
  try {
    if (contents) return { range: readInput(censusOperation, contents.range), tally: contents.tally }
  } catch (error) {
    if (!isRefusal(error)) throw error
  }
  throw new CommandError(`${path} has been changed since it was saved. Give another copy, or start again.`)
}

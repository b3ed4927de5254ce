/** Runs at build time: a figure's first frames, in the form in which the API would send them. */

import { readUniverse, toFrames, toText, type UniverseInput } from 'edgelife'
import { edgesOf } from '../../../worker/life/index.ts'
import { formatGrid } from '../../../worker/rules/index.ts'
import { jsonOf } from './api.ts'

/** Frames stop here, so that a busy pattern does not weigh down its page. They gzip to about a fifth. */
const MAX_CHARACTERS = 120_000

/** JSON that is safe inside a script element. */
export function firstFrames(input: UniverseInput, start: bigint, step: bigint, count: number): string {
  const universe = readUniverse(input)
  const frames = []
  let [characters, next] = [0, '']
  for (const { universe: state } of toFrames(universe, { start, step, count: count + 1 })) {
    next = toText(state, 'rle')
    characters += next.length
    if (frames.length === count || (frames.length > 0 && characters > MAX_CHARACTERS)) break
    const { population, bounds } = state.pattern
    frames.push({ generation: state.generation, population, bounds, pattern: next })
    next = ''
  }
  const { rule, grid } = universe
  const size = 'width' in grid ? { width: grid.width, height: grid.height, grid: formatGrid(grid) } : {}
  return jsonOf({ rule: rule.name, edges: edgesOf(grid), ...size, frames, next }).replaceAll('<', '\\u003c')
}

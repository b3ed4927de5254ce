/** One core's share of a search. */

import '../player/worker/no-eval.ts'
import { type CensusOptions, census } from 'edgelife'

addEventListener('message', ({ data }: MessageEvent<CensusOptions>) => postMessage(census(data)))

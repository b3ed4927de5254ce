import { MIB } from '../life/index.ts'
import type { Limits } from '../operations/index.ts'

/** For a file once unpacked, and for one that is written. Half of the longest string that V8 can hold. */
const MAX_TEXT_BYTES = 256 * MIB

export const LIMITS: Limits = { maxBodyBytes: MAX_TEXT_BYTES, maxAnswerBytes: MAX_TEXT_BYTES }

/** Each point is some 100 bytes of objects. */
export const MAX_POINTS = 2n ** 23n

/** The fields that frames and pictures share. */

import { MAX_GENERATIONS } from '../../life/index.ts'
import { generationsField } from './fields.ts'
import { integerField } from './integer.ts'

export const rangeField = (least: number, most: number) =>
  integerField(BigInt(least), BigInt(most), `from ${least} to ${most}`).transform(Number).optional()

export const startField = generationsField
  .optional()
  .describe('How many generations pass before the first frame: 0 to 2^256. Default 0.')

export const stepField = integerField(1n, MAX_GENERATIONS, 'from 1 to 2^256')
  .optional()
  .describe('How many generations lie between one frame and the next. Default 1.')

/** The pictures as one capability, for front ends where the format is a choice and not a part of a path. */

import * as z from 'zod'
import { InvalidRequestError } from '../life/index.ts'
import type { PlainFields } from './input/plain-arguments.ts'
import type { PatternOperation } from './pattern-operation.ts'
import { renderGifOperation, renderPngOperation, renderSvgOperation } from './render.ts'

const BY_FORMAT = { svg: renderSvgOperation, png: renderPngOperation, gif: renderGifOperation }

export type PictureFormat = keyof typeof BY_FORMAT
export const PICTURE_FORMATS = Object.keys(BY_FORMAT) as PictureFormat[]

const formatsWith = (field: string): PictureFormat[] =>
  PICTURE_FORMATS.filter((format) => field in BY_FORMAT[format].fields.shape)

const shape: Record<string, z.ZodType> = Object.assign(
  {},
  ...Object.values(BY_FORMAT).map(({ fields }) => fields.shape),
)

/** The fields of all formats. One that only some take says which. */
export const AnyPictureFields = z.object(
  Object.fromEntries(
    Object.entries(shape).map(([name, schema]) => {
      const formats = formatsWith(name)
      const isCommon = formats.length === PICTURE_FORMATS.length
      return [name, isCommon ? schema : schema.describe(`Only for ${formats.join(' and ')}. ${schema.description}`)]
    }),
  ),
)

/** @throws InvalidRequestError if one of the fields is another format's. */
export function pictureOperation(format: PictureFormat, fields: PlainFields): PatternOperation {
  const isStray = (name: string): boolean =>
    Object.hasOwn(shape, name) && (fields[name] ?? null) !== null && !formatsWith(name).includes(format)
  const stray = Object.keys(fields).find(isStray)
  if (!stray) return BY_FORMAT[format]
  const others = formatsWith(stray).join(' or ')
  throw new InvalidRequestError(`${stray} is not for ${format}. Leave it out, or ask for ${others}.`, stray)
}

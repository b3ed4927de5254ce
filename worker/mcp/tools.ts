/** The operations as tools. */

import type { CallToolResult } from '@modelcontextprotocol/server'
import * as z from 'zod'
import { joinChunks } from '../formats/chunks.ts'
import { AnyPictureFields, PICTURE_FORMATS, pictureOperation } from '../operations/any-picture.ts'
import {
  analyzeOperation,
  batchOperation,
  type Context,
  call,
  checkOperation,
  evolveOperation,
  exercisesOperation,
  framesOperation,
  getPatternOperation,
  listPatternsOperation,
  type Operation,
  textOf,
} from '../operations/index.ts'
import { PlainArguments, type PlainFields } from '../operations/input/plain-arguments.ts'
import { choiceField } from '../operations/schemas/fields.ts'
import { fitted, MAX_TEXT_BYTES } from './fit.ts'

export interface Tool {
  readonly name: string
  readonly description: string
  readonly fields: z.ZodObject
  /** @throws EdgelifeError */
  run(fields: PlainFields, context: Context): CallToolResult['content']
}

/** As base64 this is still under MIN_COUNTED_BYTES, so no answer needs a place among the bytes in flight. */
export const MAX_IMAGE_BYTES = 180 * 1024

/** For turning an answer into the protocol's text, which escapes it again. */
const WORK_PER_ANSWER_BYTE = 20

function answerWithin(most: number, operation: Operation, fields: PlainFields, context: Context) {
  const maxAnswerBytes = Math.min(most, context.limits.maxAnswerBytes)
  return call(operation, fields, { ...context, limits: { ...context.limits, maxAnswerBytes } })
}

/** @param advice What a model should know beyond the operation's own description. */
const jsonTool = (operation: Operation, advice?: string): Tool => ({
  name: operation.name,
  description: [`${operation.summary}.`, operation.description, advice].filter(Boolean).join(' '),
  fields: operation.fields,
  run(fields, context) {
    const json = textOf(answerWithin(MAX_TEXT_BYTES, operation, fields, context))
    context.budget.record(json.length * WORK_PER_ANSWER_BYTE)
    return [{ type: 'text', text: fitted(json, MAX_TEXT_BYTES) }]
  },
})

const PictureChoice = z.object({
  format: choiceField(PICTURE_FORMATS).optional().describe('Default png. gif is an animation, and svg comes as text.'),
})

/** No more than may be spread into one call's arguments. */
const BASE64_PIECE_BYTES = 8192

function base64Of(bytes: Uint8Array): string {
  let binary = ''
  for (let at = 0; at < bytes.length; at += BASE64_PIECE_BYTES) {
    binary += String.fromCharCode(...bytes.subarray(at, at + BASE64_PIECE_BYTES))
  }
  return btoa(binary)
}

const renderTool: Tool = {
  name: 'render',
  description: 'A picture of a pattern of any size. `start` is the generation to show.',
  fields: AnyPictureFields.extend(PictureChoice.shape),
  run(given, context) {
    const { format = 'png' } = new PlainArguments(given).parse(PictureChoice)
    const fields = { ...given, format: undefined }
    const operation = pictureOperation(format, fields)
    // Models are shown no SVG images, but can read or save the text.
    if (format === 'svg')
      return [{ type: 'text', text: textOf(answerWithin(MAX_TEXT_BYTES, operation, fields, context)) }]
    const { chunks, mediaType } = answerWithin(MAX_IMAGE_BYTES, operation, fields, context)
    return [{ type: 'image', mimeType: mediaType, data: base64Of(joinChunks(chunks)) }]
  },
}

export const TOOLS: readonly Tool[] = [
  jsonTool(evolveOperation, 'It is exact, however far. For a large pattern, set format to none or give a window.'),
  jsonTool(framesOperation, 'For the population over time, set format to none.'),
  renderTool,
  jsonTool(analyzeOperation, 'It gives the kind, period, speed, name and apgcode, or the lifespan and what is left.'),
  jsonTool(checkOperation),
  jsonTool(exercisesOperation),
  jsonTool(listPatternsOperation, 'Search it with q: the whole list is too long for one answer.'),
  jsonTool(getPatternOperation),
  jsonTool(batchOperation, 'Each request has the fields of the tool that its `operation` names.'),
]

/** The operations as tools. */

import type { CallToolResult } from '@modelcontextprotocol/server'
import type * as z from 'zod'
import { joinChunks } from '../formats/chunks.ts'
import { PICTURES, type Picture } from '../operations/any-picture.ts'
import {
  type Answer,
  analyzeOperation,
  batchOperation,
  type Context,
  call,
  censusOperation,
  checkOperation,
  evolveOperation,
  exercisesOperation,
  framesOperation,
  getPatternOperation,
  listPatternsOperation,
  type Operation,
  textOf,
} from '../operations/index.ts'
import type { PlainFields } from '../operations/input/plain-arguments.ts'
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

function answerWithin(most: number, operation: Operation, fields: PlainFields, context: Context): Answer {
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

/** No more than may be spread into one call's arguments. */
const BASE64_PIECE_BYTES = 8192

function base64Of(bytes: Uint8Array): string {
  let binary = ''
  for (let at = 0; at < bytes.length; at += BASE64_PIECE_BYTES) {
    binary += String.fromCharCode(...bytes.subarray(at, at + BASE64_PIECE_BYTES))
  }
  return btoa(binary)
}

function pictureTool(picture: Picture): Tool {
  const usual = picture.formats.includes('png') ? 'png' : picture.formats[0]
  const formatField = choiceField(picture.formats).optional().describe(`Default ${usual}. svg comes as text.`)
  return {
    name: picture.name,
    description: `${picture.summary}.`,
    fields: picture.fields.omit({ integers: true }).extend({ format: formatField }),
    run({ format, ...fields }, context) {
      const operation = picture.operationFor(format ?? usual, fields)
      // Models are shown no SVG images, but can read or save the text.
      const isText = (format ?? usual) === 'svg'
      const answer = answerWithin(isText ? MAX_TEXT_BYTES : MAX_IMAGE_BYTES, operation, fields, context)
      if (isText) return [{ type: 'text', text: textOf(answer) }]
      const bytes = joinChunks(answer.chunks)
      context.budget.record(bytes.length * WORK_PER_ANSWER_BYTE)
      return [{ type: 'image', mimeType: answer.mediaType, data: base64Of(bytes) }]
    },
  }
}

export const TOOLS: readonly Tool[] = [
  jsonTool(evolveOperation, 'It is exact, however far. For a large pattern, set format to none or give a window.'),
  jsonTool(framesOperation, 'For the population over time, set format to none.'),
  ...PICTURES.map(pictureTool),
  jsonTool(analyzeOperation, 'It gives the kind, period, speed, name and apgcode, or the lifespan and what is left.'),
  jsonTool(censusOperation, 'To see a sample, give its seed as soup to another tool, with the same rule and symmetry.'),
  jsonTool(checkOperation),
  jsonTool(exercisesOperation),
  jsonTool(listPatternsOperation, 'It is too long for one answer: search it with q, and page with start.'),
  jsonTool(getPatternOperation),
  jsonTool(batchOperation, 'Each request has the fields of the tool that its `operation` names.'),
]

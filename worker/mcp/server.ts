/** The Model Context Protocol, without sessions: each message gets a server of its own. */

import {
  type CallToolResult,
  createMcpHandler,
  McpServer,
  type StandardSchemaWithJSON,
} from '@modelcontextprotocol/server'
import { VERSION } from '#version'
import { EdgelifeError, type Remedy } from '../life/index.ts'
import type { Context } from '../operations/index.ts'
import type { PlainFields } from '../operations/input/plain-arguments.ts'
import { refusalOf } from '../operations/refusal.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'
import { inputSchemaOf } from './input-schema.ts'
import { TOOLS, type Tool } from './tools.ts'

const INSTRUCTIONS =
  "Conway's Game of Life and its relatives, computed exactly: use these tools instead of stepping cells yourself. " +
  'Give cells in one way, such as pattern (a name like "glider", RLE or an apgcode), board (rows of 0 and 1) or ' +
  'points ([x, y] pairs). x grows right and y grows down. The plane is infinite unless edges or grid says otherwise. ' +
  'Give an integer past 2^53 as text, such as "1e18" or "2^64"; answers give such integers as text too.'

const ADVICE: Partial<Record<Remedy, string>> = {
  'run-in-parts': 'Or set partial to true, and go on from the answer\'s "next".',
  'figures-only': 'Or set format to "none" for the figures alone, or call render to see it.',
}

function describeRefusal(error: EdgelifeError, integers: IntegerStyle): object {
  const advice = error.remedy && ADVICE[error.remedy]
  return { ...refusalOf(error, integers), ...(advice && { detail: `${error.message} ${advice}` }) }
}

/** It only describes. The operation checks the values, and its refusals name the cure. */
function describingSchema({ fields }: Tool): StandardSchemaWithJSON<PlainFields> {
  const schema = inputSchemaOf(fields)
  const jsonSchema = { input: () => schema, output: () => schema }
  return {
    '~standard': { version: 1, vendor: 'edgelife', validate: (value) => ({ value: value as PlainFields }), jsonSchema },
  }
}

const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false }

/** Made at start-up, which has more time than a first request. */
const DESCRIBED = TOOLS.map((tool) => ({ tool, inputSchema: describingSchema(tool) }))

const SERVER_INFO = { name: 'edgelife', title: 'Edgelife', version: VERSION.slice(0, 12) }

const failure = (refusal: object): CallToolResult => ({
  isError: true,
  content: [{ type: 'text', text: JSON.stringify(refusal) }],
})

export interface Exchange extends Context {
  /** Is told of each exception that is not a refusal. */
  onFault(fault: unknown): void
}

function runTool(tool: Tool, fields: PlainFields, { budget, limits, onFault }: Exchange): CallToolResult {
  try {
    return { content: tool.run(fields, { budget, limits, describeRefusal }) }
  } catch (error) {
    if (error instanceof EdgelifeError) return failure(describeRefusal(error, 'auto'))
    onFault(error)
    return failure({ code: 'internal-error', detail: "The fault is the server's, not the call's." })
  }
}

function serverFor(exchange: Exchange): McpServer {
  const server = new McpServer(SERVER_INFO, {
    instructions: INSTRUCTIONS,
    capabilities: { tools: { listChanged: false } },
  })
  for (const { tool, inputSchema } of DESCRIBED) {
    const { name, description } = tool
    server.registerTool(name, { description, inputSchema, annotations }, (fields) => runTool(tool, fields, exchange))
  }
  return server
}

/** Answers one message, whose request's body has been read. All its work is done by the time this resolves. */
export async function answerMessage(request: Request, message: unknown, exchange: Exchange): Promise<Response> {
  // The tools never change, so there is nothing to subscribe to, and no answer stays open.
  const handler = createMcpHandler(() => serverFor(exchange), { maxSubscriptions: 0, keepAliveMs: 0 })
  const answer = await handler.fetch(request, { parsedBody: message })
  // Revisions before 2026 are answered by a stream, which opens before the tool has run.
  return new Response(answer.body && (await answer.arrayBuffer()), answer)
}

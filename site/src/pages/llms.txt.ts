/** The site in brief, for language models, in the form that llmstxt.org proposes. */

import type { APIRoute } from 'astro'
import { ENDPOINTS } from '../manual/reference.ts'
import { pagesIn, pathOf } from '../shell/pages.ts'

/** Empty unless the build is given an origin. */
const ORIGIN = import.meta.env.SITE ? new URL(import.meta.env.SITE).origin : ''

const item = (title: string, path: string, note?: string): string =>
  `- [${title}](${ORIGIN}${path})${note ? `: ${note}` : ''}`

/** The manual's pages are linked as Markdown. The tutorial's are not, since their figures are half of them. */
async function itemsIn(section: 'manual' | 'tutorial'): Promise<string> {
  const items = (await pagesIn(section)).map((page) =>
    item(page.data.title, section === 'manual' ? `/${page.id}.md` : pathOf(page), page.data.description),
  )
  return items.join('\n')
}

const routes = ENDPOINTS.map(({ methods, path, summary }) =>
  item(`${methods.join(', ')} ${path}`, '/manual/reference.md', summary),
)

export const GET: APIRoute = async () =>
  new Response(`# Edgelife

> Conway's Game of Life as a service: send cells, name a generation, and get the exact answer. No key is needed.

Paths are on ${ORIGIN || 'the host that served this file'}. Give the cells as one of \`board\` (rows of 0 and 1), \`points\` ([x, y]
pairs) or \`pattern\` (a file's text, an apgcode or a library name), in the query or as JSON. x grows right and y grows
down. Errors are application/problem+json, with a stable \`code\` and a \`detail\` that says what to do. Send a
User-Agent of your own: Cloudflare can refuse the default one of Python's urllib.

## Start here

${item('OpenAPI 3.1 document', '/v1/openapi.json', 'Every route, field and answer')}
${item('MCP server', '/manual/agents.md', 'POST /mcp offers the operations as tools')}
${item('An example call', '/v1/evolve?pattern=glider&generations=4&format=board', 'A glider, four generations on')}

## Routes

${routes.join('\n')}

## Manual

${await itemsIn('manual')}

## Tutorial

${await itemsIn('tutorial')}
`)

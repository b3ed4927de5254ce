/** Text for the viewer to paste elsewhere. Each quotes the pattern for its own language, since a file's comments may hold anything. */

import { jsonOf, queryOf } from '../../player/api.ts'

/** Cloudflare refuses URLs from 16 KB. */
const MAX_URL_LENGTH = 16_000
/** Past this, a body goes on standard input: systems limit the length of one argument. */
const MAX_ARGUMENT_LENGTH = 8000

const shellQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`

const htmlEscaped = (text: string): string => text.replace(/[&"<>\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)

export function curl(origin: string, fields: object): string {
  const [url, body] = [`${origin}/v1/evolve`, jsonOf(fields)]
  const query = queryOf(fields)
  if (!query.includes('%')) return `curl ${shellQuoted(`${url}?${query}`)}`
  if (body.length <= MAX_ARGUMENT_LENGTH) return `curl ${shellQuoted(url)} \\\n  -d ${shellQuoted(body)}`
  return `curl ${shellQuoted(url)} --data-binary @- <<'END'\n${body}\nEND`
}

/** One field to a line. The values are strings, numbers and arrays of them, which both languages write as JSON does. */
function literal(fields: object, indent: string): string {
  const lines = Object.entries(JSON.parse(jsonOf(fields))).map(
    ([name, value]) =>
      `${indent}"${name}": ${JSON.stringify(value, (_, item) => (typeof item === 'boolean' ? Number(item) : item)).replaceAll('<', '\\u003c')},\n`,
  )
  return `{\n${lines.join('')}}`
}

export const javascript = (origin: string, fields: object): string => `const fields = ${literal(fields, '  ')}
const response = await fetch("${origin}/v1/evolve", {
  method: "POST",
  body: JSON.stringify(fields),
})
console.log(await response.json())`

export const python = (origin: string, fields: object): string => `import json
from urllib.request import Request, urlopen

fields = ${literal(fields, '    ')}
# Cloudflare turns away Python's own User-Agent.
request = Request("${origin}/v1/evolve", json.dumps(fields).encode(), {"User-Agent": "edgelife-example"})
with urlopen(request) as response:
    print(json.load(response))`

export function markdown(origin: string, fields: object): string {
  const url = `${origin}/v1/render.gif?${queryOf(fields)}`
  if (url.length <= MAX_URL_LENGTH) return `![A Game of Life pattern](${url})`
  throw new Error("This pattern is too large for an image's address. Download the GIF instead.")
}

export function embed(origin: string, fields: object): string {
  const attributes = [...new URLSearchParams(queryOf(fields))].map(([name, text]) => `${name}="${htmlEscaped(text)}"`)
  return `<script src="${origin}/v1/player.js"></script>\n<life-player ${attributes.join(' ')} autoplay></life-player>`
}

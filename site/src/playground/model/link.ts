/** Share links: the API's own fields in the query, or, when that would be too long, compressed in the fragment. */

import { queryOf, SOURCE_FIELDS, type Source } from '../../player/api.ts'
import { type Box, boxText, parseBox, parseInteger } from '../../player/geometry.ts'
import { ask } from '../worker/client.ts'
import type { Session } from './session.ts'
import { type Moment, withTypedFields } from './state.ts'

/** The API's fields that say how to build the cells. The playground opens the result, and writes none of them. */
const RECIPE_FIELDS = ['parts', 'soup', 'symmetry', 'soupSize', 'density'] as const
const FIELDS = [...SOURCE_FIELDS, 'parts', 'soup', 'start', 'window'] as const

/** A moment and its view, in the fields that links, pictures and embeds share. */
export type Scene = Source & { readonly start?: bigint; readonly window?: string }

export type LinkFields = Scene & { readonly play: boolean }

export const sceneOf = ({ state, player }: Session, { source, elapsed }: Moment): Scene => ({
  ...source,
  start: elapsed || undefined,
  window: state.hasOwnView ? boxText(player.view) : undefined,
})

/** Chat and mail programs cut links well before servers do. */
const MAX_QUERY_LENGTH = 2000
/** The API's limit on a body. A short fragment could otherwise unpack to gigabytes. */
const MAX_UNPACKED_LENGTH = 16 * 2 ** 20
const PREFIX = '#z='

/** A link with a `start` waits there anyway. One without plays, unless it says `play=false`. */
const linkQuery = ({ play, ...scene }: LinkFields): string =>
  queryOf({ ...scene, play: play || scene.start ? undefined : false })

/** The query, or nothing if that would be too long. */
export function shortLink(fields: LinkFields): string {
  const query = (fields.pattern?.length ?? 0) <= MAX_QUERY_LENGTH && linkQuery(fields)
  return query && query.length <= MAX_QUERY_LENGTH ? `?${query}` : ''
}

/** What follows the page's path. */
export async function writeLink(fields: LinkFields): Promise<string> {
  const query = linkQuery(fields)
  if (query.length <= MAX_QUERY_LENGTH) return `?${query}`
  const packed = new Blob([query]).stream().pipeThrough(new CompressionStream('deflate'))
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer())
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

async function unpack(text: string): Promise<string> {
  const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0))
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))
  const reader = unpacked.pipeThrough(new TextDecoderStream()).getReader()
  let query = ''
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    query += part.value
    if (query.length > MAX_UNPACKED_LENGTH) throw new RangeError('The fragment unpacks to too much.')
  }
  return query
}

export const isLink = ({ search, hash }: Pick<URL, 'search' | 'hash'>): boolean =>
  hash.startsWith(PREFIX) || FIELDS.some((name) => new URLSearchParams(search).has(name))

/** Parameters that others add on the way, such as trackers, are left out. */
async function sourceIn(query: URLSearchParams): Promise<Source> {
  const given = (names: readonly string[]): Source =>
    withTypedFields(Object.fromEntries(names.flatMap((name) => (query.has(name) ? [[name, query.get(name)]] : []))))
  if (query.has('parts') || query.has('soup'))
    return { pattern: await ask('build', given([...SOURCE_FIELDS, ...RECIPE_FIELDS])) }
  const source = given(SOURCE_FIELDS)
  return source.pattern || source.board || source.points ? source : { ...source, points: [] }
}

/** Cells that must be built come later, so that the page can be busy with them, and hold back edits meanwhile. */
export async function readLink({
  search,
  hash,
}: Pick<URL, 'search' | 'hash'>): Promise<{ cells: Promise<Source>; start: bigint; view?: Box; waits: boolean }> {
  const refuse = (): never => {
    throw new Error('This link is damaged, or was cut short. Ask for it again.')
  }
  const query = new URLSearchParams(
    hash.startsWith(PREFIX) ? await unpack(hash.slice(PREFIX.length)).catch(refuse) : search,
  )
  const start = query.get('start') ?? '0'
  const elapsed = parseInteger(start)
  if (elapsed === undefined || elapsed < 0n) {
    throw new Error(`This link asks for generation "${start}", which is not a whole number. Ask for it again.`)
  }
  const waits = elapsed > 0n || query.get('play') === 'false'
  return { cells: sourceIn(query), start: elapsed, view: parseBox(query.get('window') ?? ''), waits }
}

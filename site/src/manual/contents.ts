/** Starlight finds a page's headings in its Markdown. This adds those that components generate. */

import { defineRouteMiddleware } from '@astrojs/starlight/route-data'
import { PROBLEMS } from '../../../worker/facts.ts'
import { ENDPOINTS } from './reference.ts'

/** By the page, and the heading that they stand under. */
const GENERATED: Record<string, { slug: string; text: string }[]> = {
  'manual/reference#routes': ENDPOINTS.map(({ anchor, path }) => ({ slug: anchor, text: path })),
  'manual/errors#error-codes': Object.keys(PROBLEMS).map((code) => ({ slug: code, text: code })),
}

export const onRequest = defineRouteMiddleware(({ locals: { starlightRoute } }) => {
  for (const item of starlightRoute.toc?.items ?? []) {
    const headings = GENERATED[`${starlightRoute.id}#${item.slug}`] ?? []
    item.children.push(...headings.map((heading) => ({ ...heading, depth: item.depth + 1, children: [] })))
  }
})

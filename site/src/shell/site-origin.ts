/** Puts a deployment's origin, where the build is given one, into the built site. */

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import type { AstroIntegration } from 'astro'
import { EXAMPLE_ORIGIN } from './origin.ts'

/** A code block, or the text that its button copies. A quoted attribute may itself hold a tag. */
const EXAMPLES = /\sdata-code="[^"]*"|<pre\b.*?<\/pre>/gs

/** Prose is left alone: there the local address describes `npm start`. */
const withOrigin = (html: string, origin: string): string =>
  html.replace(EXAMPLES, (example) => example.replaceAll(EXAMPLE_ORIGIN, origin))

/** Starlight makes the canonical links and the sitemap from Astro's `site`, which this sets. */
export function siteOrigin(origin: string | undefined): AstroIntegration {
  // A sitemap needs the origin. An integration of this name keeps Starlight from adding one.
  if (!origin) return { name: '@astrojs/sitemap', hooks: {} }
  return {
    name: 'site-origin',
    hooks: {
      'astro:config:setup'({ updateConfig }) {
        updateConfig({ site: origin })
      },
      'astro:build:done'({ dir }) {
        const pages = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.html'))
        for (const page of pages.map((name) => new URL(name, dir))) {
          writeFileSync(page, withOrigin(readFileSync(page, 'utf8'), origin))
        }
        writeFileSync(new URL('robots.txt', dir), `User-agent: *\nAllow: /\n\nSitemap: ${origin}/sitemap-index.xml\n`)
      },
    },
  }
}

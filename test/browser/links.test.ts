import { select, selectAll } from 'hast-util-select'
import { toString as textOf } from 'hast-util-to-string'
import { expect, it } from 'vitest'
import { PROBLEMS } from '../../worker/http/answers/problem.ts'
import { PAGES, treeOf } from './site-pages.ts'
import { ORIGIN } from './support.ts'

const statuses = new Map()

/** A redirect counts as a fault: it costs the reader a round trip, and usually means a missing slash. */
async function statusOf(path) {
  if (!statuses.has(path)) {
    const answer = await fetch(ORIGIN + path, { redirect: 'manual' })
    await answer.arrayBuffer()
    statuses.set(path, answer.status)
  }
  return statuses.get(path)
}

/** The playground's fragment is a pattern, not a place. */
const isAnchor = ({ hash, pathname }) => hash !== '' && pathname !== '/playground/'

/** Those of the links that lead nowhere. Links to other hosts are not followed, since tests stay off the network. */
async function broken(links, from) {
  const faults = []
  for (const link of new Set(links)) {
    const url = new URL(link, ORIGIN + from)
    if (url.origin !== ORIGIN) {
      if (url.protocol !== 'https:') faults.push(`${link}: neither on this site nor https`)
      continue
    }
    // A page's query does not change what is served.
    const status = await statusOf(url.pathname.endsWith('/') ? url.pathname : url.pathname + url.search)
    if (status !== 200) faults.push(`${link}: ${status}`)
    else if (isAnchor(url) && !select(`[id="${decodeURIComponent(url.hash.slice(1))}"]`, await treeOf(url.pathname))) {
      faults.push(`${link}: no such anchor`)
    }
  }
  return faults
}

const linksOn = async (path) =>
  selectAll('[href], [src], [srcset]', await treeOf(path)).map(({ properties: { href, src, srcSet } }) =>
    String(href ?? src ?? srcSet),
  )

it('can tell a broken link', async () => {
  const links = ['/nothing/', '/gallery', '/gallery/#nothing', 'http://127.0.0.1:1/', '/gallery/#glider']
  expect(await broken(links, '/')).toHaveLength(4)
})

it.each(PAGES)('%s has no broken link, anchor or picture', async (path) => {
  expect(await broken(await linksOn(path), path)).toEqual([])
})

it('links to every page from the manual', async () => {
  const links = await linksOn('/manual/quick-start/')
  expect(PAGES.filter((path) => !links.includes(path))).toEqual(['/404'])
})

it('lists every article and manual page in llms.txt, with links that work', async () => {
  const text = await (await fetch(`${ORIGIN}/llms.txt`)).text()
  const links = [...text.matchAll(/^- \[.+?\]\((.+?)\)/gm)].map(([, link]) => link)
  const pages = PAGES.filter((path) => /^\/(manual|tutorial)\/./.test(path))
  expect(links).toEqual(expect.arrayContaining(pages.map((path) => path.replace(/^(\/manual\/.+)\/$/, '$1.md'))))
  expect(await broken(links, '/llms.txt')).toEqual([])
})

it.each(Object.entries(PROBLEMS))("has an entry where %s's type points", async (code, { status }) => {
  const { type } = await (await fetch(`${ORIGIN}/v1/nothing`)).json()
  const { pathname, hash } = new URL(type.replace('not-found', code))
  const page = await treeOf(pathname)
  expect(textOf(select(`h3${hash}`, page))).toMatch(new RegExp(`${code}\\s+${status}`))
  expect(textOf(select(`div:has(> h3${hash}) + p`, page)).trim()).not.toBe('')
})

it('describes every route and field of the OpenAPI document in the reference', async () => {
  const { paths } = await (await fetch(`${ORIGIN}/v1/openapi.json`)).json()
  const page = await treeOf('/manual/reference/')
  const headings = selectAll('h3', page).map((heading) => textOf(heading).split(/[\s,]+/))
  const fields = selectAll('dt code', page).map(textOf)
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { parameters = [] }] of Object.entries(operations)) {
      expect(headings).toContainEqual(expect.arrayContaining([method.toUpperCase(), path]))
      expect(fields).toEqual(expect.arrayContaining(parameters.map(({ name }) => name)))
    }
  }
})

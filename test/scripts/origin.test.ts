import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fromHtml } from 'hast-util-from-html'
import { select, selectAll } from 'hast-util-select'
import { toString as textOf } from 'hast-util-to-string'
import { PNG } from 'pngjs'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { buildSite, isSiteCurrent } from '../../scripts/build-site.ts'
import { deployedOrigin } from '../../scripts/origin.ts'

const ORIGIN = 'https://life.example.com'

it.each([
  ['', undefined],
  [ORIGIN, ORIGIN],
  ['HTTPS://Life.Example.com:443/', ORIGIN],
  ['http://[::1]:8080', 'http://[::1]:8080'],
])('reads the origin "%s"', (setting, origin) => {
  expect(deployedOrigin(setting)).toBe(origin)
})

it.each(['life.example.com', `${ORIGIN}/life`, `${ORIGIN}?a`, 'ftp://a.example', 'https://u@a.example', "https://a'b"])(
  'refuses the origin %s',
  (setting) => {
    expect(() => deployedOrigin(setting)).toThrow(`EDGELIFE_ORIGIN is "${setting}"`)
  },
)

describe('a site that is built for an origin', () => {
  let target
  const read = (name) => readFileSync(join(target.folder, name), 'utf8')

  beforeAll(() => {
    const builds = join(import.meta.dirname, '..', '..', 'build')
    mkdirSync(builds, { recursive: true })
    const root = mkdtempSync(join(builds, 'site-'))
    target = { origin: ORIGIN, folder: join(root, 'dist'), stamp: join(root, 'stamp') }
    buildSite(target)
  }, 600_000)
  afterAll(() => rmSync(join(target.folder, '..'), { recursive: true }))

  it('has it in every canonical link, preview and example, and in the sitemap', () => {
    const names = readdirSync(target.folder, { recursive: true }).filter((name) => name.endsWith('index.html'))
    expect(names.length).toBeGreaterThan(15)
    for (const name of names) {
      const [page, url] = [fromHtml(read(name)), `${ORIGIN}/${name.replace('index.html', '')}`]
      expect(select('link[rel=canonical]', page).properties.href).toBe(url)
      expect(select('meta[property="og:image"]', page).properties.content).toBe(`${ORIGIN}/preview.png`)
      expect(read('sitemap-0.xml')).toContain(`<loc>${url}</loc>`)
      const copied = selectAll('[data-code]', page).map(({ properties }) => properties.dataCode)
      expect([...selectAll('pre', page).map(textOf), ...copied].join(), name).not.toContain('127.0.0.1')
    }
    expect(read('manual/jobs/index.html')).toContain(`${ORIGIN}/v1/jobs`)
    expect(read('robots.txt')).toContain(`Sitemap: ${ORIGIN}/sitemap-index.xml`)
    expect(read('sitemap-index.xml')).toContain(`${ORIGIN}/sitemap-0.xml`)
  })

  it('has it in every link of llms.txt', () => {
    const origins = [...read('llms.txt').matchAll(/\]\((.*?)\)/g)].map(([, link]) => new URL(link).origin)
    expect(new Set(origins)).toEqual(new Set([ORIGIN]))
  })

  it('has a preview picture of the usual size', () => {
    expect(PNG.sync.read(readFileSync(join(target.folder, 'preview.png')))).toMatchObject({ width: 1200, height: 640 })
  })

  it('is stale for another origin or for none, and is not built again for the same', () => {
    const origins = [ORIGIN, 'https://other.example.com', undefined]
    expect(origins.map((origin) => isSiteCurrent({ ...target, origin }))).toEqual([true, false, false])
    const builtAt = statSync(join(target.folder, 'index.html')).mtimeMs
    buildSite(target)
    expect(statSync(join(target.folder, 'index.html')).mtimeMs).toBe(builtAt)
  })
})

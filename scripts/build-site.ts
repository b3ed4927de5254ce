/** Builds the site into site/dist, unless that was built for the same origin and is newer than its sources. */

import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { deployedOrigin } from './origin.ts'

const ROOT = join(import.meta.dirname, '..')
const SITE = join(ROOT, 'site')

export const SITE_FOLDERS = [join(SITE, 'src'), join(SITE, 'public')]

/** The pictures, the figures' frames and the API reference are made by the Worker's own code. */
const SOURCE_FOLDERS = [...SITE_FOLDERS, join(ROOT, 'worker')]
const SOURCE_FILES = [join(SITE, 'astro.config.ts'), join(ROOT, 'package-lock.json')]

interface Target {
  readonly origin: string | undefined
  readonly folder: string
  /**
   * A file that holds the origin of the last build that succeeded. It is dated at that build's start, so that an edit
   * made during the build is not missed.
   */
  readonly stamp: string
}

const defaultTarget = (): Target => ({
  origin: deployedOrigin(),
  folder: join(SITE, 'dist'),
  stamp: join(ROOT, 'build', 'site.stamp'),
})

/** The search index is written last. */
const LAST_OUTPUT = join('pagefind', 'pagefind.js')

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

/** Folders count too, since deleting a file changes only its folder. */
const pathsIn = (folder: string): string[] => [
  folder,
  ...readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
]

export function isSiteCurrent({ origin = '', folder, stamp }: Target): boolean {
  const builtAt = Math.min(changedAt(stamp), changedAt(join(folder, LAST_OUTPUT)))
  const sources = [...SOURCE_FILES, ...SOURCE_FOLDERS.flatMap(pathsIn)]
  return sources.every((path) => changedAt(path) < builtAt) && readFileSync(stamp, 'utf8') === origin
}

export function buildSite(target = defaultTarget()): void {
  if (isSiteCurrent(target)) return
  const { origin = '', folder, stamp } = target
  // A build that fails half-way must not pass for the one before it.
  rmSync(stamp, { force: true })
  const startedAt = new Date()
  const astro = join(ROOT, 'node_modules', 'astro', 'bin', 'astro.mjs')
  // Vitest sets these for its own run. Astro would take them for a development build, and leave the search out.
  const { DEV, PROD, MODE, SSR, BASE_URL, ...inherited } = process.env
  const env = { ...inherited, NODE_ENV: 'production', EDGELIFE_ORIGIN: origin }
  execFileSync(process.execPath, [astro, 'build', '--outDir', folder], {
    cwd: SITE,
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, origin)
  utimesSync(stamp, startedAt, startedAt)
}

if (import.meta.main) buildSite()

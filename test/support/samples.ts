/** Golly's own sample patterns, read from its Debian package. */

import { execFileSync } from 'node:child_process'

const FOLDER = '/Patterns/'

/** Every sample's path, by its name below Patterns/. */
export const SAMPLES = new Map(
  execFileSync('dpkg', ['-L', 'golly'], { encoding: 'utf8' })
    .split('\n')
    .filter((path) => path.includes(FOLDER))
    .map((path) => [path.slice(path.indexOf(FOLDER) + FOLDER.length), path]),
)

/** The folder of Golly's .rule files, which ends in a slash. */
export const RULES_FOLDER = `${[...SAMPLES.values()][0].split(FOLDER)[0]}/Rules/`

export function samplePath(name) {
  if (!SAMPLES.has(name)) throw new Error(`Debian's golly package has no sample called ${name}`)
  return SAMPLES.get(name)
}

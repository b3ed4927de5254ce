/** The pattern library against the Life Lexicon, as Debian's golly package installs it. */

import { readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { getPattern, readUniverse, toPoints, UnknownPatternError } from '../../worker/library.ts'

const FOLDER = '/usr/share/golly/Help/Lexicon'

const TERMS = readdirSync(FOLDER)
  .filter((file) => /^lex_.\.htm$/.test(file))
  .flatMap((file) => readFileSync(`${FOLDER}/${file}`, 'latin1').split(':</a><b>').slice(1))
  .filter((html) => html.includes('lexpatt:'))
  .map((html) => ({
    title: html.slice(0, html.indexOf('</b>')),
    period: /^[^<]*<\/b> \((?:\S+ \w+, )?p(\d+)\)/.exec(html)?.[1],
    lifespan: /^[^<]*<\/b> \(stabilizes at time (\d+)\)/.exec(html)?.[1],
    picture: /lexpatt:">\s*([^<]*)/.exec(html)[1],
  }))

function entryOf(title) {
  try {
    return getPattern(title)
  } catch (error) {
    if (error instanceof UnknownPatternError) return undefined
    throw error
  }
}

const KNOWN = TERMS.map((term) => ({ ...term, entry: entryOf(term.title) })).filter(({ entry }) => entry)

it('opens at least 600 of the illustrated terms by their titles', () => {
  expect(TERMS.length).toBe(685)
  for (const { title, entry } of KNOWN) expect(readUniverse({ pattern: title }).notes.name).toBe(entry.name)
  expect(KNOWN.length).toBeGreaterThanOrEqual(600)
})

it('has the cells, periods and lifespans that the Lexicon gives', () => {
  const shapeOf = (pattern) => {
    const universe = readUniverse({ pattern })
    const { bounds } = universe.pattern
    return String(toPoints(universe).map(([x, y]) => [x - bounds.x, y - bounds.y]))
  }
  for (const { title, picture, period, lifespan, entry } of KNOWN.filter(({ entry }) => !entry.classic)) {
    expect(shapeOf(entry.name), title).toBe(shapeOf(picture))
    // A reflector's picture has a glider in it, so only what recurs as it is drawn has the stated period.
    if (period && entry.period) expect(entry.period, title).toBe(Number(period))
    if (lifespan) expect(entry.lifespan, title).toBe(Number(lifespan))
  }
})

/** Links, downloads and snippets, which all describe the generation that is shown. */

import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, it } from 'vitest'
import { queryOf } from '../../../site/src/player/api.ts'
import { cellsAt, eventually } from '../player-support.ts'
import { ORIGIN } from '../support.ts'
import { GLIDER, usePlayground } from './support.ts'

const playground = usePlayground()

const RUNNERS = {
  curl: ['sh', '-c'],
  JavaScript: [process.execPath, '--input-type=module', '-e'],
  Python: ['python3', '-c'],
}

/** What each language's snippet prints. */
async function runSnippets(page, copy) {
  const outputs = []
  for (const [language, [program, ...flags]] of Object.entries(RUNNERS)) {
    await page.getByLabel(language, { exact: true }).check()
    const env = { ...process.env, no_proxy: '*', NO_COLOR: '1' }
    outputs.push((await promisify(execFile)(program, [...flags, await copy('Copy the request')], { env })).stdout)
  }
  return outputs
}

it('downloads the generation that is shown', async () => {
  const { download } = await playground('?pattern=glider&start=8')
  expect(cellsAt({ pattern: await download('RLE') }, 0)).toEqual(cellsAt(GLIDER, 8))
  const macrocell = await download('Macrocell')
  expect(macrocell).toMatch(/^\[M2\].*#G 8\n/s)
  expect(cellsAt({ pattern: macrocell }, 0)).toEqual(cellsAt(GLIDER, 8))
  expect(await download('PNG')).toMatch(/^.PNG/)
  expect(await download('GIF')).toMatch(/^GIF89a/)
})

it('shares a small pattern in the query, and a large one in the fragment', async () => {
  const { page, player, press, shows, copy } = await playground('?pattern=glider&start=4')
  expect(await copy('Copy a link')).toBe(`${ORIGIN}/playground/?pattern=glider&start=4`)
  await page.getByLabel('Edges', { exact: true }).selectOption('dead')
  await eventually(() => player.get('world')).toMatchObject({ edges: 'dead' })
  await page.getByLabel('Width').fill('120')
  await page.keyboard.press('Enter')
  await eventually(() => player.get('world')).toMatchObject({ width: 120 })
  await press('Random soup')
  const points = (await player.cells()).map((cell) => cell.split(',').map(Number))
  await press('Step')
  await shows({ points, edges: 'dead', width: 120, height: 40 }, 1)
  const link = await copy('Copy a link')
  expect(link).toContain('/playground/#z=')
  const friend = await playground(link.slice(link.indexOf('#')))
  await eventually(() => friend.player.moment()).toEqual(await player.moment())
  expect(await page.locator('#copied-text').textContent()).toMatch(/^Copied the link/)
  await friend.page.goto(link.slice(0, -40))
  await eventually(() => friend.page.locator('#notice-text').textContent()).toContain('damaged')
})

it.each([
  { soup: 'k_link', soupSize: '9,7', density: 0.4, symmetry: 'C2_1', rule: 'B36/S23' },
  { soup: '12345', edges: 'wrap', width: 20, height: 18 },
  { parts: [GLIDER, { ...GLIDER, transform: 'flip-x', x: 12 }] },
])('opens a link that says how to build its cells, and keeps them through a reload: %j', async (input) => {
  const { shows, reload } = await playground(`?${queryOf({ ...input, start: 30 })}`)
  await shows(input, 30)
  await reload()
  await shows(input, 30)
})

it("says what is wrong with a link's soup", async () => {
  const { notice } = await playground('?soup=k_link&symmetry=C5')
  await eventually(notice).toContain('C5')
})

it('gives code, an image and an embed that work as pasted, whatever the file says', async () => {
  const pattern = `#C it's "quoted" $(exit 1) \`exit 1\` \\ </script><b>&amp; (é)\nbo$2bo$3o!`
  const { page, press, shows, copy } = await playground(`?${new URLSearchParams({ pattern, start: '4' })}`)
  await shows(GLIDER, 4)
  for (const output of await runSnippets(page, copy)) {
    expect(output).toMatch(/Pos=1,1 Gen=4.*\$\(exit 1\) `exit 1`.*<b>&amp;/s)
  }
  expect(await page.locator('#code *').count()).toBe(0)

  const [, image] = /^!\[[\w ]+\]\(([^()\s]+)\)$/.exec(await copy('Copy a Markdown image'))
  expect((await fetch(image)).headers.get('Content-Type')).toBe('image/gif')

  const html = await copy('Copy the embed code')
  await press('Clear')
  await page.route('**/blog', (route) => route.fulfill({ contentType: 'text/html; charset=utf-8', body: html }))
  await page.goto('/blog')
  expect(await page.locator('life-player').getAttribute('pattern')).toBe(pattern)
  await shows(GLIDER, 4)
})

it('gives snippets that run for a link with a board', async () => {
  const { page, copy } = await playground('?board=[[0,true,0],[0,1,0],[0,1,0]]&edges=dead&width=3&height=3&start=1')
  for (const output of await runSnippets(page, copy)) {
    expect(output.replace(/\s/g, '')).toContain('[[0,0,0],[1,1,1],[0,0,0]]')
  }
  expect(await copy('Copy the request')).toContain('"User-Agent"')
})

it('makes a link that waits after an edit, and takes "Copied the link." away at the next', async () => {
  const { page, player, press, copy, idle } = await playground('?pattern=glider')
  await player.click(0, 5)
  const link = await copy('Copy a link')
  expect(await page.locator('#copied-text').textContent()).toBe('Copied the link.')
  const friend = await playground(new URL(link).search, { reducedMotion: 'no-preference' })
  expect(await friend.player.get('playing')).toBe(false)
  expect(await friend.player.moment()).toEqual({ generation: 0n, cells: [...cellsAt(GLIDER, 0), '0,5'] })
  await press('Step')
  await idle()
  await eventually(() => page.locator('#copied-text').textContent()).toBe('')
})

/** Written by the `writeLink` of commit e822719. They must open the same in every release. */
const RELEASED_LINKS = {
  drawing:
    '?pattern=%23CXRLE+Pos%3D-2%2C3%0Ax+%3D+3%2C+y+%3D+3%2C+rule+%3D+B36%2FS23%0Abo%242bo%243o%21&start=8&window=-10%2C-5%2C30%2C20',
  torus: '?pattern=acorn&rule=B3%2FS23&edges=wrap&width=64&height=40&start=30',
  packed:
    '#z=eJwrSCwpSS3Ks1U1MnaOCPJx1Q7IL1Y1djFQNXI2UDVwrNAGcrSNjC3NgQLalWCeIYhZVJqTCuY5GasauQUbGQMVG-cbJ43iUTyKR_EoHsWkYVUjExMgHniHjOJRPIpH8SgeeljVyFCtuCSxqMTWEADSVeKz',
}

it("opens the first release's links as it did", async () => {
  const { page, player, shows } = await playground(RELEASED_LINKS.drawing, { reducedMotion: 'no-preference' })
  await shows({ pattern: '#CXRLE Pos=-2,3\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!' }, 8)
  expect(await player.get('camera')).toMatchObject({ x: 5n, y: 5n })
  expect(await player.get('view')).toMatchObject({ y: -5n, height: 20n })
  expect(await player.get('playing')).toBe(false)

  await page.goto(`/playground/${RELEASED_LINKS.torus}`)
  await shows({ pattern: 'acorn', edges: 'wrap', width: 64, height: 40 }, 30)

  await page.goto(`/playground/${RELEASED_LINKS.packed}`)
  const row = Array(400).fill('3o').join('3b')
  await shows({ pattern: `${row}5$${row}!` }, 1)

  await page.goto('/playground/?pattern=pulsar&utm_source=chat')
  await eventually(() => player.get('source')).toEqual({ pattern: 'pulsar' })
  await eventually(() => player.get('generation')).toBeGreaterThan(2n)
})

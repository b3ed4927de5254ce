// Pixels are compared with cells in test/render. Here the routes must give those same files, in workerd.

import { expect, it } from 'vitest'
import { readUniverse, toGif, toPng, toSvg } from '../../worker/library.ts'
import { GLIDER_RLE, problemOf, send } from './client.ts'

const get = (extension, fields, vars) =>
  send(`/v1/render.${extension}?${new URLSearchParams({ pattern: GLIDER_RLE, ...fields })}`, {}, vars)

const SHARED = { start: 3, size: 99, foreground: '#123', background: 'wheat', gridlines: false }

it.each([
  ['svg', 'image/svg+xml', (...given) => new TextEncoder().encode(toSvg(...given)), { title: 'A glider' }],
  ['png', 'image/png', toPng, {}],
  ['gif', 'image/gif', toGif, { count: 3, step: 2, delay: 500 }],
])("answers render.%s with the library's picture", async (extension, type, render, own) => {
  const universe = readUniverse({ pattern: GLIDER_RLE })
  const plain = await get(extension)
  expect(plain.headers.get('Content-Type')).toBe(type)
  expect(await plain.bytes()).toEqual(render(universe))
  const styled = await get(extension, { ...SHARED, ...own, window: '-1,0,9,7' })
  const window = { x: -1, y: 0, width: 9, height: 7 }
  expect(await styled.bytes()).toEqual(render(universe, { ...SHARED, ...own, window }))
})

it("takes an SVG's title from the file, as text", async () => {
  const svg = await (await get('svg', { pattern: `#N <b>Glider</b>\n${GLIDER_RLE}` })).text()
  expect(svg).toContain('<title>&#60;b&#62;Glider&#60;/b&#62;</title>')
})

it.each(['svg', 'png', 'gif'])('draws the widest and thinnest window as %s', async (extension) => {
  expect((await get(extension, { window: '-2^512,0,2^513,1', size: 16 })).status).toBe(200)
})

it.each([
  ['svg', { generations: 4 }, /start.*count/],
  ['png', { count: 4 }, /render\.gif/],
  ['svg', { foreground: 'url(x)' }, /"url\(x\)".*hex/],
  ['gif', { background: '' }, /leave out the #/],
  ['png', { size: 5000 }, /16 to 2048/],
  ['gif', { count: 1001 }, /1 to 1000/],
  ['gif', { delay: 5 }, /20 to 60000/],
])('refuses render.%s with %j', async (extension, fields, advice) => {
  const problem = await problemOf(get(extension, fields))
  expect(problem).toMatchObject({ code: 'invalid-request', field: Object.keys(fields)[0] })
  expect(problem.detail).toMatch(advice)
})

it('refuses a GIF past the pixel limit or the budget', async () => {
  expect(await problemOf(get('gif', { size: 2048, count: 65 }))).toMatchObject({ code: 'too-large', limit: 2 ** 28 })
  expect(await problemOf(get('gif', { count: 50 }, { WORK_BUDGET: 2e7 }))).toMatchObject({ code: 'budget-exceeded' })
})

it.each([
  ['strip.svg?pattern=glider&changes=next&neighbours=true', 'image/svg+xml'],
  ['strip.png?pattern=glider&count=3', 'image/png'],
  ['chart.svg?pattern=acorn&step=10', 'image/svg+xml'],
])('serves %s', async (path, type) => {
  const response = await send(`/v1/${path}`)
  expect([response.status, response.headers.get('Content-Type')]).toEqual([200, type])
})

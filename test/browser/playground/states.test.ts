/** The playground under rules with more states. */

import { expect, it } from 'vitest'
import { DRIFT } from '../../support/drift-rule.ts'
import { cellsAt, eventually } from '../player-support.ts'
import { usePlayground } from './support.ts'

const playground = usePlayground()
const WINDOW = 'window=-12,-8,30,24'

const fileOf = (name, text) => ({ name, mimeType: '', buffer: Buffer.from(text) })

it('draws in the states of a palette, and says what a rule with fewer erases', async () => {
  const { page, player, has, keys, press, idle, notice } = await playground(`?points=[]&${WINDOW}`)
  expect(await page.locator('#palette').isVisible()).toBe(false)
  await page.getByLabel('Well-known rules').selectOption('WireWorld')
  await page.getByLabel('Wire (state 3)').waitFor()
  await player.drag([0, 0], [3, 0])
  await page.getByLabel('Tail (state 2)').check()
  await player.click(0, 0)
  await keys('1')
  await player.click(1, 0)
  await press('Step')
  const stepped = ['0,0,3', '1,0,2', '2,0,1', '3,0,3']
  await has(stepped)

  await page.getByLabel('Well-known rules').selectOption("Brian's Brain")
  await eventually(notice).toBe('/2/3 has only 3 states, so 2 cells were erased.')
  await press('Undo that')
  await has(stepped)

  await page.getByLabel('Rule', { exact: true }).fill('/2/256')
  await keys('Enter')
  await idle()
  await page.getByLabel('State to draw in, by number').fill('254')
  await player.click(0, 2)
  await keys(']')
  await player.click(2, 2)
  await has([...stepped, '0,2,254', '2,2,255'])
})

it('opens a pattern and then its rule, and keeps both in a reload, a link and a download', async () => {
  const { page, notice, press, shows, reload, copy, download } = await playground()
  const input = { pattern: 'x = 2, y = 1, rule = Drift\nAB!', ruleFile: DRIFT }
  await page.locator('#file').setInputFiles(fileOf('two.rle', input.pattern))
  await eventually(notice).toContain('If you have its .rule file, open that')
  await page.locator('#file').setInputFiles(fileOf('Drift.rule', DRIFT))
  await shows(input, 0)
  await press('Step')
  await shows(input, 1)
  await reload()
  await shows(input, 1)
  expect(cellsAt({ pattern: await download('Macrocell') }, 1)).toEqual(cellsAt(input, 2))
  await page.goto(await copy('Copy a link'))
  await shows(input, 1)
  await page.goto(`/playground/?${new URLSearchParams({ ...input, start: '3' })}`)
  await shows(input, 3)
})

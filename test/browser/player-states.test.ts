/** The player under rules with more states, B0 and strips. */

import { expect, it } from 'vitest'
import { DRIFT } from '../support/drift-rule.ts'
import { POLICIES, useEmbed } from './player-embed.ts'
import { cellsAt, coloursAt, eventually } from './player-support.ts'
import { useBrowser } from './support.ts'

const embed = useEmbed(useBrowser())

it.each(['api', 'browser'])("paints, draws and steps a table's states with the engine %s", async (engine) => {
  const html = `<life-player board="[[1,2]]" ruleFile="${DRIFT}" window="-2,-3,12,7" engine="${engine}" editable pen="2">`
  const { player } = await embed(html, { policy: POLICIES.engine })
  const ask = (act, value) => player.element.evaluate(act, value)
  await ask((element) => element.ready)
  expect(await player.get('runningEngine')).toBe(engine)
  expect(
    await coloursAt(
      player,
      [0, 1, 2].map((x) => [x, 0]),
    ),
  ).toEqual(['255,0,0', '255,255,255', '0,0,40'])

  await player.click(0, 0)
  await player.click(1, 0)
  await ask((element) => element.setCell(0, 2, 1))
  await expect(ask((element) => element.setCell(0, 0, 3))).rejects.toThrow('It must be 0 to 2')
  await ask((element) => element.step(2))
  await eventually(() => player.moment()).toEqual({ generation: 2n, cells: ['2,0,2', '2,2,1'] })
  expect(await ask((element) => element.toBoard({ x: 2, y: 0, width: 1, height: 3 }))).toEqual([[2], [0], [1]])

  await ask((element, file) => element.setAttribute('ruleFile', file), DRIFT.replace('255 0 0', '0 255 0'))
  await eventually(() => coloursAt(player, [[0, 0]])).toEqual(['0,255,0'])
})

it('keeps History, a strip and the phase of a B0 rule through a drawing', async () => {
  const { player } = await embed('<life-player pattern="blinker" history grid="P0,5" start="1"></life-player>')
  const ask = (act, value) => player.element.evaluate(act, value)
  await ask((element) => element.ready)
  expect(await player.get('world')).toMatchObject({ rule: 'LifeHistory', states: 7, width: 0, height: 5 })
  await ask((element) => {
    element.setCells([-91, -90, -89].map((x) => [x, 0]))
    element.setCell(0, 5)
    element.step()
  })
  await eventually(() => player.cells()).toEqual(['-91,0,2', '-90,0,1', '-89,0,2', '-90,1,1'])

  const input = { pattern: 'glider', rule: 'B03/S23' }
  await ask((element, input) => element.load(input, { start: 1 }), input)
  expect(await player.get('background')).toBe(1)
  await ask((element) => {
    element.setCells(element.cells)
    element.step()
  })
  await eventually(() => player.moment()).toEqual({ generation: 2n, cells: cellsAt(input, 2) })
})

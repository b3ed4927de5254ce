import { expect, it } from 'vitest'
import { joinChunks } from '../../worker/formats/chunks.ts'
import { AnswerList } from '../../worker/operations/answer-list.ts'

it.each([1, 2, 17, 199, 200])('can be cut back to %i frames, wherever its blocks end', (kept) => {
  const frames = Array.from({ length: 200 }, (_, i) => ({ generation: i, pattern: 'é'.repeat(i * 13) }))
  const list = new AnswerList()
  const ends = frames.map(({ generation, pattern }) => {
    const chunks = [new TextEncoder().encode(JSON.stringify(pattern))]
    list.addObject(JSON.stringify({ generation }), { name: 'pattern', chunks })
    return { count: list.count, byteLength: list.byteLength }
  })
  list.cutBackTo(ends[kept - 1])
  list.addObject('{"generation":-1}')
  const bytes = joinChunks(list.finish())
  expect(JSON.parse(new TextDecoder().decode(bytes))).toEqual([...frames.slice(0, kept), { generation: -1 }])
  expect([list.count, list.byteLength]).toEqual([kept + 1, bytes.length])
})

it.each([0, 1, 2, 3, 4, 5])('keeps %i items of any size, and goes on after them', (kept) => {
  const items = [70_000, 5, 65_534, 200_000, 9000].map((length, i) => `${i}`.repeat(length))
  const list = new AnswerList()
  const add = (item) => {
    const end = { count: list.count, byteLength: list.byteLength }
    list.add([new TextEncoder().encode(JSON.stringify(item))])
    return end
  }
  list.cutBackTo([...items, ''].map(add)[kept])
  items.forEach(add)
  expect(JSON.parse(new TextDecoder().decode(joinChunks(list.finish())))).toEqual([...items.slice(0, kept), ...items])
})

it('may be empty', () => expect(new TextDecoder().decode(joinChunks(new AnswerList().finish()))).toBe('[]'))

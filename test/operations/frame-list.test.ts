import { expect, it } from 'vitest'
import { joinChunks } from '../../worker/formats/chunks.ts'
import { FrameList } from '../../worker/operations/frames/frame-list.ts'

it.each([1, 2, 17, 199, 200])('can be cut back to %i frames, wherever its blocks end', (kept) => {
  const frames = Array.from({ length: 200 }, (_, i) => ({ generation: i, pattern: 'é'.repeat(i * 13) }))
  const list = new FrameList()
  const ends = frames.map(({ generation, pattern }) => {
    const chunks = [new TextEncoder().encode(JSON.stringify(pattern))]
    list.add(JSON.stringify({ generation }), { name: 'pattern', chunks })
    return { count: list.count, byteLength: list.byteLength }
  })
  list.cutBackTo(ends[kept - 1])
  list.add('{"generation":-1}')
  const bytes = joinChunks(list.finish())
  expect(JSON.parse(new TextDecoder().decode(bytes))).toEqual([...frames.slice(0, kept), { generation: -1 }])
  expect([list.count, list.byteLength]).toEqual([kept + 1, bytes.length])
})

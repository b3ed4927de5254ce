import { selectAll } from 'hast-util-select'
import { toString as textOf } from 'hast-util-to-string'
import { expect, it } from 'vitest'
import { PAGES, treeOf } from './site-pages.ts'
import { ORIGIN } from './support.ts'

const lettersOf = (text) => text.replace(/[^\p{L}\p{N}]/gu, '')

it.each(PAGES.filter((path) => /^\/manual\/./.test(path)))('%s is served as Markdown, whole', async (path) => {
  const answer = await fetch(ORIGIN + path.replace(/\/$/, '.md'))
  expect(answer.headers.get('Content-Type')).toBe('text/markdown; charset=utf-8')
  const markdown = await answer.text()
  expect(markdown).toMatch(/^# \S/)
  expect(markdown).not.toContain('Section titled')
  const shown = lettersOf(markdown.replace(/\]\([^)]*\)/g, ''))
  const parts = selectAll('.sl-markdown-content :is(h2, h3, dt, td, .ec-line)', await treeOf(path)).map(textOf)
  expect(parts.length).toBeGreaterThan(1)
  expect(parts.filter((part) => !shown.includes(lettersOf(part.replace(/\]\([^)]*\)/g, ''))))).toEqual([])
})

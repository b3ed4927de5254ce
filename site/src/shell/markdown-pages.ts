/** Writes each page of the manual as Markdown too. It starts from the built HTML, where the generated parts are filled in. */

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import type { AstroIntegration } from 'astro'
import type { Element, ElementContent, Parents } from 'hast'
import { fromHtml } from 'hast-util-from-html'
import { matches, select, selectAll } from 'hast-util-select'
import { toMdast } from 'hast-util-to-mdast'
import { toString as textOf } from 'hast-util-to-string'
import { gfmToMarkdown } from 'mdast-util-gfm'
import { toMarkdown } from 'mdast-util-to-markdown'
import { EXAMPLE_ORIGIN } from './origin.ts'

const MANUAL_PAGE = /^\/manual\/([\w-]+)\/(#.*)?$/

/** Controls, decoration, and what only runs in a browser. */
const LEFT_OUT = '.sl-anchor-link, .sr-only, life-player, button, script, style, svg'

const text = (value: string): ElementContent => ({ type: 'text', value })

function element(tagName: string, children: ElementContent[], properties: Element['properties'] = {}): Element {
  return { type: 'element', tagName, properties, children }
}

/** A highlighted block has an element for each line, and its title above it. */
function plainCode(block: Element, origin: string | undefined): ElementContent[] {
  const lines = selectAll('.ec-line .code', block).map((line) => textOf(line).replace(/\n$/, ''))
  const code = lines.join('\n').replaceAll(EXAMPLE_ORIGIN, origin ?? EXAMPLE_ORIGIN)
  const className = [`language-${select('pre', block)?.properties.dataLanguage ?? 'text'}`]
  const titles = selectAll('.title', block).map((title) => element('p', [text(`${textOf(title)}:`)]))
  return [...titles, element('pre', [element('code', [text(code)], { className })])]
}

/** Markdown has no lists of definitions, so each term and its meaning become one item. */
function plainList(definitions: Element): Element {
  const meanings = selectAll('dd', definitions)
  const items = selectAll('dt', definitions).map((term, i) => {
    const meaning = (meanings[i]?.children ?? []).flatMap((node) =>
      node.type === 'element' && matches('.type', node) ? [text('('), ...trimmed(node), text(') ')] : node,
    )
    return element('li', [...trimmed(term), text(': '), ...meaning])
  })
  return element('ul', items)
}

function trimmed({ children }: Element): ElementContent[] {
  const nodes = [...children]
  while (nodes.length > 0 && textOf(nodes[nodes.length - 1]).trim() === '') nodes.pop()
  while (nodes.length > 0 && textOf(nodes[0]).trim() === '') nodes.shift()
  const last = nodes.length - 1
  return nodes.map((node, i) => {
    if (node.type !== 'text') return node
    const value = i === 0 ? node.value.trimStart() : node.value
    return text(i === last ? value.trimEnd() : value)
  })
}

/** A link to another page of the manual leads to its Markdown. */
function retarget({ properties }: Element, origin = ''): void {
  for (const name of ['href', 'src']) {
    const target = properties[name]
    if (typeof target === 'string' && /^\/(?!\/)/.test(target)) {
      properties[name] = origin + target.replace(MANUAL_PAGE, '/manual/$1.md$2')
    }
  }
}

function simplify(parent: Parents, origin: string | undefined): void {
  parent.children = (parent.children as ElementContent[]).flatMap((node) => {
    if (node.type !== 'element') return node.type === 'text' ? node : []
    if (matches(LEFT_OUT, node)) return []
    if (matches('.expressive-code', node)) return plainCode(node, origin)
    retarget(node, origin)
    simplify(node, origin)
    return node.tagName === 'dl' ? plainList(node) : node
  })
}

export function markdownOf(html: string, origin?: string): string {
  const content = element('div', selectAll('h1, .sl-markdown-content', fromHtml(html)))
  simplify(content, origin)
  return toMarkdown(toMdast(content), { bullet: '-', extensions: [gfmToMarkdown({ tablePipeAlign: false })] })
}

export const markdownPages = (origin: string | undefined): AstroIntegration => ({
  name: 'markdown-pages',
  hooks: {
    'astro:build:done'({ dir }) {
      const manual = new URL('manual/', dir)
      for (const { name } of readdirSync(manual, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
        const html = readFileSync(new URL(`${name}/index.html`, manual), 'utf8')
        writeFileSync(new URL(`${name}.md`, manual), markdownOf(html, origin))
      }
    },
  },
})

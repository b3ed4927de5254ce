/** One object of the census: its picture, what it is, and a link to a soup that left it. */

import { readUniverse, type SampledEntry, toPoints } from 'edgelife'
import { make } from '../playground/dom.ts'
import type { Series } from './plan.ts'

const SVG = 'http://www.w3.org/2000/svg'

/** A picture shows at least this many cells across, so that a block does not fill it. */
const LEAST_SIDE = 8

export const soupLink = (soup: string, { rule, symmetry }: Series): string =>
  `/playground/?${new URLSearchParams({ soup, symmetry, rule })}`

/** Empty for a code that is only a label. */
function cellsOf(apgcode: string): number[][] {
  if (!/^x[spq]\d+_/.test(apgcode)) return []
  return toPoints(readUniverse({ pattern: apgcode })).map((point) => point.map(Number))
}

/** It takes its colours from the page, so it suits either theme. */
function pictureOf(cells: readonly number[][]): SVGElement {
  const [width, height] = [0, 1].map((axis) => cells.reduce((most, cell) => Math.max(most, cell[axis] + 1), 0))
  const side = Math.max(LEAST_SIDE, 1.25 * Math.max(width, height))
  const [picture, path] = ['svg', 'path'].map((tag) => document.createElementNS(SVG, tag))
  picture.setAttribute('viewBox', `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`)
  picture.ariaHidden = 'true'
  path.setAttribute('d', cells.map(([x, y]) => `M${x}.06 ${y}.06h.88v.88h-.88z`).join(''))
  picture.append(path)
  return picture
}

function kindOf(apgcode: string): string {
  const [, kind, number] = /^x([spq])(\d+)_/.exec(apgcode) ?? []
  if (kind === 's') return `Still life, ${number}\u00a0${number === '1' ? 'cell' : 'cells'}`
  if (kind) return `${kind === 'p' ? 'Oscillator' : 'Spaceship'}, period\u00a0${number}`
  return 'Too large to draw'
}

export class Card {
  readonly element: HTMLLIElement
  readonly #link: HTMLAnchorElement
  readonly #found = make('p', { className: 'found' })
  #soup: string | undefined

  constructor({ apgcode, name = apgcode }: SampledEntry) {
    this.#link = make('a', {}, name)
    const kind = make('p', { className: 'quiet' }, kindOf(apgcode))
    this.element = make('li', {}, pictureOf(cellsOf(apgcode)), this.#link, this.#found, kind)
    Object.assign(this.element.dataset, { kind: apgcode.slice(0, 2), apgcode })
  }

  show({ apgcode, count, samples: [soup] }: SampledEntry, series: Series): void {
    const found = ['Once', 'Twice'][count - 1] ?? `${count.toLocaleString('en')} times`
    if (this.#found.textContent !== found) this.#found.textContent = found
    if (soup === this.#soup) return
    this.#soup = soup
    Object.assign(this.#link, { href: soupLink(soup, series), title: `${apgcode}, from the soup ${soup}` })
  }
}

/** The census on the page: its figures, its objects with the rarest first, and its downloads. */

import { type Census, type CensusFormat, type SampledEntry, writeCensus } from 'edgelife'
import { grouped } from '../player/geometry.ts'
import { byId, make, onClick, saveFile, write } from '../playground/dom.ts'
import { Card, soupLink } from './card.ts'

const PAGE = 42
const MOST_UNSETTLED = 20

/** Cards keep their places for this long after a pointer has moved over them, so that a click hits the one it aims at. */
const AIM_MS = 1500

const FILES: Record<string, [CensusFormat, string]> = { csv: ['csv', 'csv'], text: ['apgsearch', 'txt'] }

/** Of equally rare objects, the one that was found last comes first. */
function rarestFirst({ census, seed }: Census, prefix: string): SampledEntry[] {
  const foundIn = ({ samples }: SampledEntry): number => Number(samples[0].slice(seed.length))
  return census
    .filter(({ apgcode }) => apgcode.startsWith(prefix))
    .sort((a, b) => a.count - b.count || foundIn(b) - foundIn(a))
}

export class Findings {
  readonly #list = byId('census')
  #cards = new Map<string, Card>()
  #census: Census | undefined
  #shown = PAGE
  #aimedAt = Number.NEGATIVE_INFINITY
  #retry: number | undefined

  constructor() {
    for (const type of ['pointermove', 'pointerdown']) {
      this.#list.addEventListener(type, () => {
        this.#aimedAt = performance.now()
      })
    }
    byId('kinds').addEventListener('change', () => {
      this.#shown = PAGE
      this.#showObjects()
    })
    onClick('more', () => {
      const firstNew = this.#cards.size
      this.#shown += PAGE
      this.#showObjects()
      this.#list.children[firstNew]?.querySelector('a')?.focus()
    })
    for (const [name, [format, extension]] of Object.entries(FILES)) {
      onClick(`download-${name}`, () => {
        if (this.#census) saveFile(writeCensus(this.#census, format), `census-${this.#census.soups}.${extension}`)
      })
    }
  }

  /** For another search. */
  clear(): void {
    this.#census = undefined
    this.#cards.clear()
    this.#shown = PAGE
    for (const list of [this.#list, byId('unsettled-soups')]) list.replaceChildren()
    byId('findings').hidden = true
  }

  show(census: Census, count: number): void {
    this.#census = census
    byId('findings').hidden = false
    write('soups', grouped(census.soups))
    write('objects', grouped(census.census.reduce((sum, entry) => sum + entry.count, 0)))
    write('distinct', grouped(census.census.length))
    Object.assign(byId('progress'), { max: count, value: census.soups })
    this.#showUnsettled(census)
    this.#update()
  }

  /** While the visitor is choosing a card, only the counts change. */
  #update(): void {
    clearTimeout(this.#retry)
    const census = this.#census
    const isChoosing = performance.now() - this.#aimedAt < AIM_MS || this.#list.querySelector(':focus-visible')
    if (census && isChoosing && this.#cards.size > 0) {
      for (const entry of census.census) this.#cards.get(entry.apgcode)?.show(entry, census)
      this.#retry = window.setTimeout(() => this.#update(), AIM_MS / 3)
    } else this.#showObjects()
  }

  #showObjects(): void {
    const census = this.#census
    if (!census) return
    const prefix = byId('kinds').querySelector<HTMLInputElement>(':checked')?.value ?? ''
    const entries = rarestFirst(census, prefix)
    const cards = new Map<string, Card>()
    for (const entry of entries.slice(0, this.#shown)) {
      const card = this.#cards.get(entry.apgcode) ?? new Card(entry)
      card.show(entry, census)
      cards.set(entry.apgcode, card)
    }
    for (const [apgcode, { element }] of this.#cards) if (!cards.has(apgcode)) element.remove()
    for (const [index, { element }] of [...cards.values()].entries()) {
      if (this.#list.children[index] !== element) this.#list.insertBefore(element, this.#list.children[index] ?? null)
    }
    this.#cards = cards
    const hidden = entries.length - cards.size
    byId('more').hidden = hidden === 0
    write('more', `Show more (${grouped(hidden)} left)`)
    write('census-note', cards.size > 0 ? 'Choose an object to watch the soup that left it.' : 'None has turned up.')
  }

  #showUnsettled(census: Census): void {
    const { unsettled, unsettledCount } = census
    const [list, seeds] = [byId('unsettled-soups'), unsettled.slice(0, MOST_UNSETTLED)]
    byId('unsettled').hidden = unsettledCount === 0
    const which = unsettledCount === 1 ? 'One soup' : `${grouped(unsettledCount)} soups`
    const first = unsettledCount > seeds.length ? ` These are the first ${seeds.length}.` : ''
    write('unsettled-note', `${which} kept growing, or took too long to decide. Their objects are not counted.${first}`)
    for (const [index, seed] of seeds.entries()) {
      const old = list.children[index]
      if (old?.textContent !== seed)
        list.insertBefore(make('li', {}, make('a', { href: soupLink(seed, census) }, seed)), old ?? null)
    }
    while (list.children.length > seeds.length) list.lastElementChild?.remove()
  }
}

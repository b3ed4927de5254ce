/** The one message at the foot of the window, where it is seen whichever control caused it. */

import { byId, make, onClick } from './dom.ts'
import { wordsFor } from './messages.ts'

export interface Offer {
  readonly label: string
  readonly act: () => Promise<unknown>
}

const NEWS_MS = 4000

let timer: ReturnType<typeof setTimeout> | undefined

/** A problem. It stays until the visitor does something else. */
export function notify(message: string, ...offers: Offer[]): void {
  clearTimeout(timer)
  Object.assign(byId('notice'), { hidden: false, className: '' })
  byId('notice-text').textContent = message
  const buttons = offers.map(({ label, act }) =>
    make('button', { type: 'button', onclick: () => act().catch(report) }, label),
  )
  byId('notice-offers').replaceChildren(...buttons)
}

/** Good news, which goes by itself. */
export function inform(message: string): void {
  notify(message)
  byId('notice').className = 'news'
  timer = setTimeout(dismiss, NEWS_MS)
}

/** An aborted call was stopped, or replaced by a newer one, which is no news. */
export function report(error: unknown): void {
  if (error instanceof Error && error.name !== 'AbortError') notify(wordsFor(error))
}

export function dismiss(): void {
  byId('notice').hidden = true
}

export const setUpNotice = (): void => onClick('dismiss', dismiss)

/** A search that is under way, wherever it runs. */

import type { Census } from 'edgelife'

export interface Listener {
  /** The census has grown. */
  grew(census: Census): void
  /** What to tell the visitor about a run that goes on. */
  says(state: string): void
  /** Called once, last. `ending` says why it ended before its last soup, unless the visitor stopped it. */
  ended(ending?: string): void
}

export interface Run {
  /** Ends the search, as soon as that can be done. */
  stop(): void
  /** The page turns to another search. The listener hears no more, and one on the server goes on there. */
  leave(): void
}

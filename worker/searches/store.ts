/**
 * A search's storage. The keys are part of its format, and stay from one release to the next:
 *
 *     search                 a `Search`
 *     tally/0, tally/1 …     a `Tally` each, as JSON in UTF-8
 *     tally/0/1, tally/0/2 … the rest of one that is too long for a value
 *
 * Cloudflare bills each row that is written. So a report is one row however many objects it has, and now and then
 * all the tallies are merged into the first.
 */

import type { Tally } from '../census/index.ts'
import type { Store } from '../durable/keeper.ts'
import { joinChunks } from '../formats/chunks.ts'
import { MIB } from '../life/index.ts'
import { SEARCH_VERSION, type Search } from './search.ts'

/** A value may take 2 MB. */
const CHUNK_BYTES = MIB

const keyOf = (tally: number, chunk: number): string => (chunk === 0 ? `tally/${tally}` : `tally/${tally}/${chunk}`)

/** Reading writes nothing, so asking after a search that never was leaves no storage behind. */
export class SearchStore implements Store<Search, Tally> {
  readonly #storage: DurableObjectStorage
  /** As it was last saved. With a thousand ranges, reading it again would cost a call as much as all the rest. */
  #saved: Search | undefined

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage
  }

  job(): Search | undefined {
    const search = this.#saved ?? this.#storage.kv.get<Search>('search')
    if (!search || search.version === SEARCH_VERSION) return search
    throw new Error(`The search has version ${search.version}, which a later release wrote. Deploy that release again.`)
  }

  /** One at a time, so that only their merger is held. */
  *tallies({ tallies }: Search): Generator<Tally> {
    for (let index = 0; index < tallies; index++) yield this.#read(index)
  }

  /** `last` becomes the last of the search's tallies, and any after it go. All or nothing, so no soup counts twice. */
  save(search: Search, last?: Tally): void {
    const { kv } = this.#storage
    this.#storage.transactionSync(() => {
      if (last) {
        const bytes = new TextEncoder().encode(JSON.stringify(last))
        let chunk = 0
        // A view would be stored with the whole of its buffer, hence the copies.
        for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
          kv.put(keyOf(search.tallies - 1, chunk++), bytes.slice(at, at + CHUNK_BYTES))
        }
        this.#deleteFrom(search.tallies - 1, chunk)
        for (let index = search.tallies; this.#deleteFrom(index, 0); ) index++
      }
      kv.put('search', search)
    })
    // One that has ended is deleted without this store's knowing.
    this.#saved = search.status === 'running' ? search : undefined
  }

  #read(index: number): Tally {
    const chunks: Uint8Array[] = []
    for (;;) {
      const chunk = this.#storage.kv.get<Uint8Array>(keyOf(index, chunks.length))
      if (!chunk) return JSON.parse(new TextDecoder().decode(joinChunks(chunks)))
      chunks.push(chunk)
    }
  }

  /** Whether there was such a chunk. */
  #deleteFrom(index: number, first: number): boolean {
    let chunk = first
    while (this.#storage.kv.delete(keyOf(index, chunk))) chunk++
    return chunk > first
  }
}

import { byteLengthOf, joinChunks } from '../../formats/chunks.ts'

/** Thousands of tiny chunks would cost more in objects and in stream reads than in bytes. */
const CHUNK_BYTES = 2 ** 16

const encoder = new TextEncoder()

/** A JSON array of frames, gathered as bytes. */
export class FrameList {
  count = 0
  /** Without the closing bracket. */
  byteLength = 0
  readonly #joined: Uint8Array[] = []
  #loose: Uint8Array[] = []
  #looseBytes = 0
  /** Kept apart, so that it can be dropped. */
  #last: Uint8Array[] = []

  /** Adds an object: the members of `figures`, then `cells`, whose chunks are JSON already. */
  add(figures: object, cells?: { readonly name: string; readonly chunks: readonly Uint8Array[] }): void {
    this.#keep(this.#last)
    const text = (this.count === 0 ? '[' : ',') + JSON.stringify(figures)
    this.#last = cells
      ? [encoder.encode(`${text.slice(0, -1)},"${cells.name}":`), ...cells.chunks, encoder.encode('}')]
      : [encoder.encode(text)]
    this.byteLength += byteLengthOf(this.#last)
    this.count++
  }

  /** Undoes the latest `add`, once. */
  dropLast(): void {
    this.byteLength -= byteLengthOf(this.#last)
    this.#last = []
    this.count--
  }

  /** Ends the list's use. It must hold a frame. */
  finish(): Uint8Array[] {
    this.#keep([...this.#last, encoder.encode(']')])
    this.#joinLoose()
    return this.#joined
  }

  #keep(chunks: readonly Uint8Array[]): void {
    for (const chunk of chunks) {
      if (this.#looseBytes + chunk.length > CHUNK_BYTES) this.#joinLoose()
      this.#loose.push(chunk)
      this.#looseBytes += chunk.length
    }
  }

  #joinLoose(): void {
    const loose = this.#loose
    if (loose.length > 0) this.#joined.push(loose.length === 1 ? loose[0] : joinChunks(loose, this.#looseBytes))
    this.#loose = []
    this.#looseBytes = 0
  }
}

/** Items are copied into blocks, since thousands of tiny chunks would cost more in objects than in bytes. */
const FIRST_BLOCK_BYTES = 2 ** 12
const MAX_BLOCK_BYTES = 2 ** 16

/** How far a list has got. */
export interface ListEnd {
  readonly count: number
  readonly byteLength: number
}

/** A JSON array within an answer, gathered as bytes. */
export class AnswerList implements ListEnd {
  count = 0
  /** Without the closing bracket. */
  byteLength = 0
  readonly #fullBlocks: Uint8Array[] = []
  #block: Uint8Array = new Uint8Array(FIRST_BLOCK_BYTES)
  #used = 0

  /** Adds a value whose chunks are JSON, and takes those over. */
  add(chunks: readonly Uint8Array[]): void {
    this.#startItem()
    for (const chunk of chunks) this.#addBytes(chunk)
  }

  /** Adds an object: the members of `figures`, a JSON object in ASCII, then `cells`, whose chunks are JSON too. */
  addObject(figures: string, cells?: { readonly name: string; readonly chunks: readonly Uint8Array[] }): void {
    this.#startItem()
    this.#addAscii(cells ? `${figures.slice(0, -1)},"${cells.name}":` : figures)
    if (!cells) return
    for (const chunk of cells.chunks) this.#addBytes(chunk)
    this.#addAscii('}')
  }

  /** Drops the items that were added since the list had this end. */
  cutBackTo({ count, byteLength }: ListEnd): void {
    while (this.byteLength - this.#used > byteLength) {
      this.byteLength -= this.#used
      this.#block = this.#fullBlocks.pop() as Uint8Array
      this.#used = this.#block.length
    }
    this.#used -= this.byteLength - byteLength
    this.byteLength = byteLength
    this.count = count
  }

  /** Ends the list's use. */
  finish(): Uint8Array[] {
    this.#addAscii(this.count === 0 ? '[]' : ']')
    return [...this.#fullBlocks, this.#block.subarray(0, this.#used)]
  }

  #startItem(): void {
    this.#addAscii(this.count++ === 0 ? '[' : ',')
  }

  #addAscii(text: string): void {
    for (let i = 0; i < text.length; i++) {
      if (this.#used === this.#block.length) this.#startBlock()
      this.#block[this.#used++] = text.charCodeAt(i)
    }
    this.byteLength += text.length
  }

  #addBytes(bytes: Uint8Array): void {
    this.byteLength += bytes.length
    if (bytes.length >= MAX_BLOCK_BYTES) {
      // A copy would hold a large item twice.
      this.#fullBlocks.push(this.#used === this.#block.length ? this.#block : this.#block.slice(0, this.#used))
      this.#block = bytes
      this.#used = bytes.length
      return
    }
    let rest = bytes
    for (let room = this.#block.length - this.#used; rest.length > room; room = this.#block.length) {
      this.#block.set(rest.subarray(0, room), this.#used)
      rest = rest.subarray(room)
      this.#startBlock()
    }
    this.#block.set(rest, this.#used)
    this.#used += rest.length
  }

  #startBlock(): void {
    this.#fullBlocks.push(this.#block)
    this.#block = new Uint8Array(Math.max(FIRST_BLOCK_BYTES, Math.min(MAX_BLOCK_BYTES, this.byteLength)))
    this.#used = 0
  }
}

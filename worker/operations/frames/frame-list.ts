/** Frames are copied into blocks, since thousands of tiny chunks would cost more in objects than in bytes. */
const FIRST_BLOCK_BYTES = 2 ** 12
const MAX_BLOCK_BYTES = 2 ** 16

/** How far a list has got. */
export interface ListEnd {
  readonly count: number
  readonly byteLength: number
}

/** A JSON array of frames, gathered as bytes. */
export class FrameList implements ListEnd {
  count = 0
  /** Without the closing bracket. */
  byteLength = 0
  readonly #fullBlocks: Uint8Array[] = []
  #block: Uint8Array = new Uint8Array(FIRST_BLOCK_BYTES)
  #used = 0

  /** Adds an object: the members of `figures`, a JSON object in ASCII, then `cells`, whose chunks are JSON too. */
  add(figures: string, cells?: { readonly name: string; readonly chunks: readonly Uint8Array[] }): void {
    this.#addAscii(this.count++ === 0 ? '[' : ',')
    this.#addAscii(cells ? `${figures.slice(0, -1)},"${cells.name}":` : figures)
    if (!cells) return
    for (const chunk of cells.chunks) this.#addBytes(chunk)
    this.#addAscii('}')
  }

  /** Drops the frames that were added since the list had this end. */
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

  /** Ends the list's use. It must hold a frame. */
  finish(): Uint8Array[] {
    this.#addAscii(']')
    return [...this.#fullBlocks, this.#block.subarray(0, this.#used)]
  }

  #addAscii(text: string): void {
    for (let i = 0; i < text.length; i++) {
      if (this.#used === this.#block.length) this.#startBlock()
      this.#block[this.#used++] = text.charCodeAt(i)
    }
    this.byteLength += text.length
  }

  #addBytes(bytes: Uint8Array): void {
    for (let start = 0; start < bytes.length; ) {
      if (this.#used === this.#block.length) this.#startBlock()
      const part = bytes.subarray(start, start + this.#block.length - this.#used)
      this.#block.set(part, this.#used)
      this.#used += part.length
      start += part.length
    }
    this.byteLength += bytes.length
  }

  #startBlock(): void {
    this.#fullBlocks.push(this.#block)
    this.#block = new Uint8Array(Math.min(MAX_BLOCK_BYTES, this.#block.length * 2))
    this.#used = 0
  }
}

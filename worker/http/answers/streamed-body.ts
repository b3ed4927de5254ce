import { byteLengthOf } from '../../formats/chunks.ts'
import { Lease, stalled } from '../../memory/in-flight.ts'

/** The most that the runtime is handed at once. What it has been handed is out of the count, and out of reach. */
const PIECE_BYTES = 64 * 1024

/** A large answer on its way out. It lets go of each chunk once that is sent. */
export class StreamedBody {
  #chunks: Uint8Array[]
  #bytes: number
  /** How much of the first chunk is sent. */
  #offset = 0
  #isCounted = false
  readonly #lease = new Lease(() => this.drop())

  /** Takes the chunks over. */
  constructor(chunks: Uint8Array[]) {
    this.#chunks = chunks
    this.#bytes = byteLengthOf(chunks)
  }

  /** Counts it among the bytes in flight. @throws TryLaterError if there is no room. */
  admit(): void {
    this.#lease.hold(this.#bytes)
    this.#isCounted = true
  }

  /** The same chunks for a second reader, who may be the slower; undefined if there is no room for that. */
  copy(): StreamedBody | undefined {
    const copy = new StreamedBody([...this.#chunks])
    copy.#isCounted = copy.#lease.tryHold(copy.#bytes)
    return copy.#isCounted ? copy : undefined
  }

  drop(): void {
    this.#chunks = []
    this.#bytes = 0
    this.#lease.end()
  }

  stream(): ReadableStream<Uint8Array> {
    return new ReadableStream(
      { pull: (controller) => this.#send(controller), cancel: () => this.drop() },
      { highWaterMark: 0 },
    )
  }

  #send(controller: ReadableStreamDefaultController<Uint8Array>): void {
    // An error breaks the connection. Closing would pass a part off as the whole.
    if (this.#lease.isEvicted) throw stalled()
    if (this.#chunks.length > 0) controller.enqueue(this.#takePiece())
    if (this.#chunks.length > 0) return
    this.drop()
    controller.close()
  }

  #takePiece(): Uint8Array {
    const [chunk] = this.#chunks
    // A copy, since a view would keep the whole of a large chunk alive.
    const piece = chunk.length > PIECE_BYTES ? chunk.slice(this.#offset, this.#offset + PIECE_BYTES) : chunk
    this.#lease.moved(piece.length)
    this.#offset += piece.length
    if (this.#offset === chunk.length) {
      this.#chunks.shift()
      this.#offset = 0
      this.#bytes -= chunk.length
      if (this.#isCounted) this.#lease.hold(this.#bytes)
    }
    return piece
  }
}

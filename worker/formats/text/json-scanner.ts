import { InvalidRequestError, quote } from '../../life/index.ts'
import { CLOSE_BRACKET, COMMA, CR, headOf, LF, OPEN_BRACKET, SPACE, TAB } from './bytes.ts'

/** Walks the nested arrays of one JSON value, the whole of a request field, without building them. */
export class JsonScanner {
  /** Always at a token, or the end. */
  at = 0
  readonly #json: Uint8Array
  readonly #field: string
  readonly #example: string

  constructor(json: Uint8Array, field: string, example: string) {
    this.#json = json
    this.#field = field
    this.#example = example
    this.moveTo(0)
  }

  /** Moves to the first token at or after a place. */
  moveTo(place: number): void {
    const json = this.#json
    let at = place
    while (at < json.length && json[at] <= SPACE) {
      if (json[at] !== SPACE && json[at] !== LF && json[at] !== CR && json[at] !== TAB) break
      at++
    }
    this.at = at
  }

  /** Where the number, word or short string at the scanner ends. */
  tokenEnd(): number {
    const json = this.#json
    let end = this.at
    while (end < json.length && json[end] > SPACE && json[end] !== COMMA && json[end] !== CLOSE_BRACKET) end++
    return end
  }

  /** Enters an array, and says whether it has an item. If not, it has been left again. */
  enterArray(): boolean {
    if (!this.#take(OPEN_BRACKET)) throw this.unexpected('"["')
    return !this.#take(CLOSE_BRACKET)
  }

  /** After an item, says whether another follows. If not, the array has been left. */
  hasNextItem(): boolean {
    if (this.#take(COMMA)) return true
    if (this.#take(CLOSE_BRACKET)) return false
    throw this.unexpected('"," or "]"')
  }

  requireEnd(): void {
    if (this.at < this.#json.length) throw this.unexpected('nothing more')
  }

  /** The token at the scanner, as a message shows it. */
  describeToken(): string {
    if (this.at >= this.#json.length) return 'the end of the text'
    return quote(headOf(this.#json, this.at, Math.min(200, Math.max(1, this.tokenEnd() - this.at))))
  }

  fault(message: string): InvalidRequestError {
    return new InvalidRequestError(message, this.#field)
  }

  unexpected(wanted: string): InvalidRequestError {
    return this.fault(
      `At byte ${this.at + 1} of ${this.#field}, expected ${wanted} but found ${this.describeToken()}. ` +
        `Write it like ${this.#example}.`,
    )
  }

  #take(byte: number): boolean {
    if (this.#json[this.at] !== byte) return false
    this.moveTo(this.at + 1)
    return true
  }
}

import { EdgelifeError } from '../life/index.ts'

/** Nothing is wrong with the request, and the same one may succeed later. */
export class TryLaterError extends EdgelifeError {
  override readonly name = 'TryLaterError'
  readonly code: 'busy' | 'rate-limited'
  /** How long to wait before trying again. */
  readonly seconds: number

  constructor(code: 'busy' | 'rate-limited', cause: string, seconds: number) {
    super(`${cause} Send the request again in ${seconds} s.`)
    this.code = code
    this.seconds = seconds
  }
}

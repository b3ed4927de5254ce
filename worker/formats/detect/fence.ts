/** The marks that Markdown, forums and web pages put around code. */

import { BANG, HASH, hasWord, headOf, lineEnd, OPEN_BRACKET, skipSpace } from '../text/bytes.ts'

const BACKTICK = 0x60
const FIRST_BYTES = [BACKTICK, OPEN_BRACKET, 0x7e, 0x3c]

/** A language such as `rle` may follow a Markdown fence, but so may the pattern itself. */
const OPENING =
  /^(?:(```|~~~)[`~]*(?:\s*(?![bo]+\s*$)[a-z][a-z+#-]+\d*\s*$)?|(`)(?![^`]*`\s*\w)|\[(code|pre)(?:=\w+)?\]|<(code|pre)\b[^>]*>)/i

export interface Fenced {
  /** The text up to the closing fence, or all of it if there is none. */
  readonly text: Uint8Array
  /** Where the contents begin. */
  readonly start: number
}

function closingAt(text: Uint8Array, start: number, closing: string): number {
  for (let line = skipSpace(text, start); line < text.length; line = skipSpace(text, lineEnd(text, line))) {
    // A comment may speak of fences. A row of hashes is no comment.
    const isComment = text[line] === BANG || (text[line] === HASH && /^#[a-z ]/i.test(headOf(text, line, 2)))
    const end = isComment ? line : lineEnd(text, line)
    for (let at = line; at < end; at++) if (text[at] === closing.charCodeAt(0) && hasWord(text, at, closing)) return at
  }
  return text.length
}

/** The contents of the fence that opens at a place, if one does. */
export function fencedAt(text: Uint8Array, at: number): Fenced | undefined {
  if (!FIRST_BYTES.includes(text[at])) return undefined
  const [opening, markdown, inline, forum, html] = OPENING.exec(headOf(text, at, 100)) ?? []
  if (!opening) return undefined
  const closing = markdown ?? inline ?? (forum ? `[/${forum}]` : `</${html}>`)
  const start = at + opening.length
  return { text: text.subarray(0, closingAt(text, start, closing.toLowerCase())), start }
}

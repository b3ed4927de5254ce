import type { Notes } from '../life/index.ts'
import { HASH, isLetter, skipBlanks, stringOf } from './text/bytes.ts'

export const NO_NOTES: Notes = { comments: [] }

/** What is kept of one file's comments. The rest is skipped, so that notes cannot fill the memory. */
export const MAX_COMMENTS = 1000
export const MAX_NOTE_BYTES = 65_536

/** The longest line of a note, read or written. Golly takes what overflows its line buffer for cells. */
const MAX_LINE_LENGTH = 2000

export class NotesBuilder {
  #name: string | undefined
  #author: string | undefined
  readonly #comments: string[] = []
  #linesSeen = 0
  #bytesKept = 0

  /** Keeps the text between two places. A second name or author becomes a comment. */
  add(kind: 'name' | 'author' | 'comment', text: Uint8Array, start: number, end: number): void {
    if (this.#linesSeen++ >= MAX_COMMENTS || this.#bytesKept >= MAX_NOTE_BYTES) return
    const length = Math.min(end - start, MAX_LINE_LENGTH)
    const note = stringOf(text, start, start + length).trimEnd()
    this.#bytesKept += length
    if (kind === 'name' && !this.#name) this.#name = note.trim()
    else if (kind === 'author' && !this.#author) this.#author = note.trim()
    else if (note !== '' || this.#comments.length > 0) this.#comments.push(note)
  }

  /** Keeps a line such as `#N name`, `#O author`, `#C text` or `# text`. */
  addHashLine(text: Uint8Array, start: number, end: number): void {
    const isTagged = text[start] === HASH && isLetter(text[start + 1]) && !isLetter(text[start + 2])
    const tag = isTagged ? String.fromCharCode(text[start + 1]) : ''
    const afterTag = start + 1 + tag.length
    // One blank belongs to the tag. Any more are the comment's own indentation.
    const from = text[afterTag] === 0x20 ? afterTag + 1 : skipBlanks(text, afterTag)
    this.add(tag === 'N' ? 'name' : tag === 'O' ? 'author' : 'comment', text, from, end)
  }

  finish(): Notes {
    return {
      ...(this.#name && { name: this.#name }),
      ...(this.#author && { author: this.#author }),
      comments: this.#comments,
    }
  }
}

/** How a format starts the line of each kind of note. */
export interface NoteTags {
  readonly name: string
  readonly author: string
  readonly comment: string
}

export const HASH_TAGS: NoteTags = { name: '#N', author: '#O', comment: '#C' }

/** The notes as lines of a file. Whatever they hold, each line stays a comment. */
export function noteLines({ name, author, comments }: Notes, tags: NoteTags): string[] {
  const line = (tag: string, note: string): string =>
    `${tag} ${note.slice(0, MAX_LINE_LENGTH).replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}`.trimEnd()
  return [
    ...(name ? [line(tags.name, name)] : []),
    ...(author ? [line(tags.author, author)] : []),
    ...comments.flatMap((comment) => comment.split(/\r\n?|\n/)).map((comment) => line(tags.comment, comment)),
  ]
}

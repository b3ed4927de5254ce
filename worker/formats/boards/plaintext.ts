/** Plaintext (.cells): `!` comments, then rows of `.` and `O`. Rows without such comments are a typed board. */

import { type Budget, CONWAY } from '../../life/index.ts'
import { MAX_RULE_LENGTH } from '../../rules/notation.ts'
import { NotesBuilder, type NoteTags, noteLines } from '../notes.ts'
import type { Writer } from '../output.ts'
import type { Source } from '../source.ts'
import { BANG, hasWord, headOf, lineEnd, READING, SPACE, skipBlanks, skipSpace } from '../text/bytes.ts'
import { WORK_PER_JUDGED_LINE } from '../text/prose.ts'
import { type RowsStart, readRows } from './printed/typed-rows.ts'
import { writeRaster } from './raster.ts'

/** A comment always gets a space after its `!`, so it cannot pass for one of the others. */
const TAGS: NoteTags = { name: '!Name:', author: '!Author:', comment: '!' }

/** The format has no place for a rule. This comment keeps one from being lost when the file is sent back. */
const RULE_TAG = '!Rule:'

/** Reads the text whose comments and titles begin at `start`, and whose rows begin at `body`. */
export function readPlaintext(text: Uint8Array, start: number, body: RowsStart, budget: Budget): Source {
  const notes = new NotesBuilder()
  let rule: string | undefined
  const readComment = (at: number, end: number): void => {
    if (hasWord(text, at, '!name:')) {
      notes.add('name', text, at + TAGS.name.length, end)
    } else if (hasWord(text, at, '!author:')) {
      notes.add('author', text, at + TAGS.author.length, end)
    } else if (hasWord(text, at, '!rule:')) {
      budget.spend(WORK_PER_JUDGED_LINE, READING)
      rule = headOf(text, skipBlanks(text, at + RULE_TAG.length), MAX_RULE_LENGTH + 1).trim()
    } else {
      notes.add('comment', text, text[at + 1] === SPACE ? at + 2 : at + 1, end)
    }
  }
  for (let at = skipSpace(text, start); at < body.at; at = skipSpace(text, lineEnd(text, at))) {
    if (text[at] === BANG) readComment(at, lineEnd(text, at))
  }
  const { pattern, size, isPicture, states } = readRows(text, body, readComment, budget)
  const found = { pattern, generation: 0n, notes: notes.finish(), rule, states }
  const isBoard = size && !(isPicture && body.heading === 'plaintext comments')
  return isBoard ? { kind: 'board', ...found, size } : { kind: 'file', ...found }
}

/** Writes the box around the live cells. The format has no place for a position, a grid or a generation. */
export const writePlaintext: Writer = ({ pattern, rule, notes }, output, budget) => {
  const comments = [...noteLines(notes, TAGS), ...(rule.name === CONWAY.name ? [] : [`${RULE_TAG} ${rule.name}`])]
  // The comment is what tells a file from a typed board.
  for (const line of comments.length > 0 ? comments : ['!']) output.line(line)
  const style = { dead: '.', alive: 'O', before: '', between: '', after: output.newline, betweenRows: '' }
  writeRaster(pattern, pattern.bounds ?? { x: 0n, y: 0n, width: 1n, height: 1n }, style, output, budget)
}

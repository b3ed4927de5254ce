/** What RLE and macrocell carry of a rule that its name alone does not give. */

import { type Budget, fileOf, type Rule } from '../life/index.ts'
import { MAX_RULE_FILE_LENGTH } from '../rules/index.ts'
import { overlayOf } from '../rules/notation.ts'
import { type Output, WRITING } from './output.ts'
import { BANG, hasWord, headOf, isLineEnd, READING, SPACE, skipBlanks } from './text/bytes.ts'

const WORK_PER_BYTE = 3
const WORK_PER_LINE = 400
const WORK_PER_AT_SIGN = 40
const WORK_PER_HEADING = 1000

const AT_SIGN = 0x40
const PLUS_SIGN = 0x2b

/** Without this comment, a History pattern that is sent back would lose its marks. */
const HISTORY_LINE = '#C history=true'

export const isHistoryLine = (text: Uint8Array, at: number): boolean =>
  hasWord(text, at, '#c history=true') && isLineEnd(text, skipBlanks(text, at + HISTORY_LINE.length))

export function writeHistoryLine(rule: Rule, output: Output): void {
  if (rule.states > 2 && !fileOf(rule) && overlayOf(rule.name)) output.line(HISTORY_LINE)
}

/** So many bytes surely pass the limit, at three for a character at most. */
const MOST_KEPT_BYTES = 3 * MAX_RULE_FILE_LENGTH + 1

const UTF_8 = new TextDecoder()

/** A file past the limit is cut short after it, which leaves it to be refused if it is ever used. */
export function decodeRuleFile(bytes: Uint8Array, budget: Budget): string {
  const kept = bytes.subarray(0, MOST_KEPT_BYTES)
  budget.spend(kept.length * WORK_PER_BYTE, READING)
  return UTF_8.decode(kept)
}

export const opensRuleFile = (text: Uint8Array, at: number): boolean =>
  text[at] === AT_SIGN && /^@RULE[ \t]+\S/.test(headOf(text, at, 40))

/** The text from the first `@RULE` that starts a line after a place, or follows the `!` there. */
export function ruleFileAfter(text: Uint8Array, from: number, budget: Budget): string | undefined {
  for (let at = text.indexOf(AT_SIGN, from); at >= 0; at = text.indexOf(AT_SIGN, at + 1)) {
    budget.spend(WORK_PER_AT_SIGN, READING)
    let before = at - 1
    while (text[before] === SPACE) before--
    const isFirst = text[before] < SPACE || (before === from && text[before] === BANG)
    if (!isFirst) continue
    budget.spend(WORK_PER_HEADING, READING)
    if (opensRuleFile(text, at)) return decodeRuleFile(text.subarray(at), budget)
  }
  return undefined
}

function forEachLine(rule: Rule, output: Output, budget: Budget, visit: (line: string) => void): void {
  const file = fileOf(rule)
  if (file === undefined) return
  output.expect(file.length)
  for (const [, line] of file.matchAll(/([^\n]*)\n/g)) {
    budget.spend(WORK_PER_LINE, WRITING)
    visit(line)
  }
}

/** For the end of an RLE file, where Golly 5 looks for it. */
export function writeRuleFile(rule: Rule, output: Output, budget: Budget): void {
  forEachLine(rule, output, budget, (line) => output.line(line))
}

/** Golly takes what overflows its line buffer for nodes. */
const PIECES = /.{1,500}|^$/gsu

/**
 * Golly lets nothing follow a macrocell's nodes, so there the file is written as comments: `#@ ` before each line, and
 * `#@+` before each further piece of a long one.
 */
export function writeRuleComments(rule: Rule, output: Output, budget: Budget): void {
  forEachLine(rule, output, budget, (line) => {
    for (const { 0: piece, index } of line.matchAll(PIECES)) output.line(`#@${index === 0 ? ' ' : '+'}${piece}`)
  })
}

/** Gathers what `writeRuleComments` wrote. */
export class RuleComments {
  #bytes: Uint8Array | undefined
  #length = 0

  /** Takes a `#` line if it is a part of a rule file, and says whether it was. */
  take(text: Uint8Array, start: number, end: number): boolean {
    if (text[start + 1] !== AT_SIGN || !(this.#bytes || opensRuleFile(text, start + 3))) return false
    if (!this.#bytes) this.#bytes = new Uint8Array(Math.min(MOST_KEPT_BYTES, text.length - start))
    else if (text[start + 2] !== PLUS_SIGN) this.#add(0x0a)
    for (let at = start + 3; at < end; at++) this.#add(text[at])
    return true
  }

  finish(budget: Budget): string | undefined {
    return this.#bytes && decodeRuleFile(this.#bytes.subarray(0, this.#length), budget)
  }

  #add(byte: number): void {
    if (this.#bytes && this.#length < this.#bytes.length) this.#bytes[this.#length++] = byte
  }
}

/** Golly's .rule files: a name, a table or a tree, and colours. The other sections are passed over. */

import { type Budget, MAX_STATES, MIB, quote, TooLargeError, type TreeRule } from '../../life/index.ts'
import { COMPILING, Section } from './section.ts'
import { readTable } from './table.ts'
import { readTree } from './tree.ts'

export const MAX_RULE_FILE_LENGTH = MIB

/** What can stand in the header of an RLE or macrocell file, before a grid's suffix. */
const NAME = /^(?:(?![:,$!])[!-~]){1,128}$/

/** The passes over the whole text, of which the dearest replaces every character. */
const WORK_PER_CHARACTER = 12
const WORK_PER_COLOUR = 250

const colourOf = ([red, green, blue]: readonly number[]): number => (red << 16) | (green << 8) | blue

/** As in Golly, a line that is neither a state's colour nor a gradient over the live states is passed over. */
function readColours(section: Section, states: number): (number | undefined)[] | undefined {
  const colours = new Array<number | undefined>(states).fill(undefined)
  for (const line of section) {
    const numbers = (/^[\d\s]+/.exec(line)?.[0].trim().split(/\s+/, 6) ?? []).map(Number)
    if (numbers.length < 4 || numbers.some((number) => number >= MAX_STATES)) continue
    if (numbers.length === 6) {
      section.budget.spend(states * WORK_PER_COLOUR, COMPILING)
      for (let state = 1; state < states; state++) {
        const part = (state - 1) / Math.max(1, states - 2)
        colours[state] = colourOf([0, 1, 2].map((i) => Math.round(numbers[i] + (numbers[i + 3] - numbers[i]) * part)))
      }
    } else if (numbers[0] < states) colours[numbers[0]] = colourOf(numbers.slice(1))
  }
  return colours.some((colour) => colour !== undefined) ? colours : undefined
}

/**
 * Compiles the text of a .rule file. The rule's `file` is that text from `@RULE` on, with LF for every line end.
 * @param firstLine The number of its first line, where it is the end of a longer file.
 * @throws InvalidRuleError, TooLargeError or BudgetExceededError.
 */
export function parseRuleFile(given: string, budget: Budget, firstLine = 1): TreeRule {
  const tooLong = (): Error =>
    new TooLargeError(
      `The rule file is past the limit of ${MAX_RULE_FILE_LENGTH} characters. Leave out its icons and comments.`,
      MAX_RULE_FILE_LENGTH,
    )
  if (given.length > MAX_RULE_FILE_LENGTH) throw tooLong()
  budget.spend(given.length * WORK_PER_CHARACTER, COMPILING)
  const text = `${given.trimEnd().replace(/\r\n?/g, '\n')}\n`
  if (text.length > MAX_RULE_FILE_LENGTH) throw tooLong()
  const sectionAt = (start: number): Section => new Section(text, start, firstLine, budget)

  const heading = /(?:^|\n)[\ufeff \t]*(@RULE\b[ \t]*(\S*))/.exec(text)
  if (!heading) throw sectionAt(0).fault('A .rule file starts with @RULE and a name, as in "@RULE MyRule".')
  const [whole, fromAt, name] = heading
  const start = heading.index + whole.length - fromAt.length
  if (!NAME.test(name)) {
    throw sectionAt(start).fault(
      `${quote(name)} cannot name a rule. After @RULE write up to 128 ASCII characters, without : , $ or !`,
    )
  }
  const file = text.slice(start)
  const definition = /\n@(TABLE|TREE)\b/.exec(file)
  if (!definition) throw sectionAt(start).fault(`${quote(name)} has no @TABLE or @TREE section to say what it does.`)
  const read = definition[1] === 'TABLE' ? readTable : readTree
  const { states, tree } = read(sectionAt(start + definition.index + 1))
  const coloursAt = file.search(/\n@COLORS\b/)
  const colours = coloursAt < 0 ? undefined : readColours(sectionAt(start + coloursAt + 1), states)
  return { name, states, class: 'tree', tree, file, ...(colours && { colours }) }
}

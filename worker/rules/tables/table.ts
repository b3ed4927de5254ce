/** The @TABLE section: three settings, and then variables and transitions. The first transition that matches applies. */

import { MAX_STATES, quote, TooLargeError, type TreeRule } from '../../life/index.ts'
import { Diagram } from './diagram.ts'
import { matcherFor, type StateSet, TABLE_NEIGHBOURHOODS } from './matchers.ts'
import { COMPILING, type Section } from './section.ts'

const SETTING = /^(n_states|neighborhood|symmetries)\s*:\s*(.*)$/i
const VARIABLE = /^var\s/i

const MAX_VARIABLES = 4096
/** A transition has a case for each choice of states for its bound variables. */
const MAX_CASES = 2 ** 20

const WORK_PER_CASE = 1000
const WORK_PER_MEMBER = 30

interface Settings {
  states?: number
  neighbourhood?: string
  symmetry?: string
}

function readSetting(settings: Settings, key: string, value: string, section: Section): void {
  const choose = (choices: readonly string[], what: string): string => {
    const choice = choices.find((each) => each.toLowerCase() === value.toLowerCase())
    if (choice) return choice
    throw section.fault(`${quote(value)} is not ${what}. Write one of ${choices.join(', ')}.`)
  }
  if (key === 'n_states') settings.states = section.integer(value, 2, MAX_STATES, 'n_states')
  else if (key === 'neighborhood') {
    settings.neighbourhood = choose(Object.keys(TABLE_NEIGHBOURHOODS), 'a neighborhood')
    settings.symmetry = undefined
  } else if (settings.neighbourhood) {
    const { symmetries } = TABLE_NEIGHBOURHOODS[settings.neighbourhood]
    settings.symmetry = choose(symmetries, `a symmetry of the ${settings.neighbourhood} neighborhood`)
  } else throw section.fault('Give the neighborhood before the symmetries.')
}

class Table {
  readonly #section: Section
  readonly #states: number
  readonly #diagram: Diagram
  /** What a transition lists, such as C,N,E,S,W,C'. */
  readonly #columns: readonly string[]
  readonly #singletons: readonly StateSet[]
  readonly #variables = new Map<string, StateSet>()
  #cases = 0

  constructor({ states, neighbourhood, symmetry }: Settings, section: Section) {
    if (!states || !neighbourhood || !symmetry) {
      const missing = !states ? 'n_states' : !neighbourhood ? 'neighborhood' : 'symmetries'
      throw section.fault(`A table starts with n_states, neighborhood and symmetries. Give ${missing} before this.`)
    }
    const { ring } = TABLE_NEIGHBOURHOODS[neighbourhood]
    this.#section = section
    this.#states = states
    this.#diagram = new Diagram(states, ring, matcherFor(states, ring, symmetry, section.budget), section.budget)
    this.#columns = ['C', ...ring, "C'"]
    this.#singletons = Array.from({ length: states }, (_, state) => [state])
  }

  readVariable(line: string): void {
    const [, name, ...members] = line.split(/[\s={,}]+/).filter(Boolean)
    if (members.length === 0) throw this.#section.fault(`Write a variable as in "var a={0,1}", not ${quote(line)}.`)
    const states = new Set<number>()
    for (const member of members) {
      const own = this.#statesOf(member)
      this.#section.budget.spend(own.length * WORK_PER_MEMBER, COMPILING)
      for (const state of own) states.add(state)
    }
    if (this.#variables.set(name, [...states]).size > MAX_VARIABLES) {
      throw this.#section.tooLarge(
        `A table may have ${MAX_VARIABLES} variables. Use some of them again.`,
        MAX_VARIABLES,
      )
    }
  }

  readTransition(line: string): void {
    const words = this.#wordsOf(line)
    const sets = words.map((word) => this.#statesOf(word))
    // A variable that stands more than once has the same state each time. Where the symmetry lets two cases match, the
    // earlier wins, so the order is Golly's: the variable whose name sorts first changes fastest.
    const isBound = (word: string, i: number): boolean =>
      sets[i].length > 1 && words.indexOf(word) === i && words.includes(word, i + 1)
    const bound = words.filter(isBound).sort()
    const last = words.length - 1
    if (sets[last].length > 1 && !bound.includes(words[last])) {
      throw this.#section.fault(`The new state ${quote(words[last])} could be several. Use it among the inputs too.`)
    }
    const choices = bound.map((name) => this.#statesOf(name))
    const cases = choices.reduce((product, states) => product * states.length, 1)
    this.#cases += cases
    if (this.#cases > MAX_CASES) {
      throw this.#section.tooLarge(
        `With this transition the table has more than ${MAX_CASES} cases. A variable that stands twice makes a case ` +
          'for each of its states, so give inputs that need not be equal different variables.',
        MAX_CASES,
      )
    }
    for (let index = 0; index < cases; index++) {
      this.#section.budget.spend(WORK_PER_CASE, COMPILING)
      let rest = index
      choices.forEach((states, variable) => {
        const chosen = this.#singletons[states[rest % states.length]]
        rest = Math.floor(rest / states.length)
        for (let i = 0; i <= last; i++) if (words[i] === bound[variable]) sets[i] = chosen
      })
      this.#withLine(() => this.#diagram.add(sets[0], sets.slice(1, last), sets[last][0]))
    }
  }

  finish(): Pick<TreeRule, 'states' | 'tree'> {
    return { states: this.#states, tree: this.#diagram.toTree() }
  }

  /** Commas may be left out where every state is one digit. Words after the last entry are a comment. */
  #wordsOf(line: string): string[] {
    const { length } = this.#columns
    const parted = line.split(/[\s,]+/).filter(Boolean)
    const isPacked = this.#states <= 10 && !line.includes(',') && /^\d{2,}$/.test(parted[0])
    const words = isPacked ? [...parted[0]] : parted
    const extra = words.at(length)
    if (words.length < length || (extra && (/^\d+$/.test(extra) || this.#variables.has(extra)))) {
      throw this.#section.fault(
        `${quote(line)} has ${words.length} entries, where a transition has ${length}: ${this.#columns.join(',')}.`,
      )
    }
    return extra ? words.slice(0, length) : words
  }

  #statesOf(word: string): StateSet {
    const variable = this.#variables.get(word)
    if (variable) return variable
    if (/^\d/.test(word)) return this.#singletons[this.#section.integer(word, 0, this.#states - 1, 'A state')]
    throw this.#section.fault(`${quote(word)} is neither a state nor a variable. Define it first, as in "var a={0,1}".`)
  }

  #withLine(work: () => void): void {
    try {
      work()
    } catch (error) {
      throw error instanceof TooLargeError ? this.#section.tooLarge(error.message, error.limit) : error
    }
  }
}

export function readTable(section: Section): Pick<TreeRule, 'states' | 'tree'> {
  const settings: Settings = {}
  let table: Table | undefined
  for (const line of section) {
    const setting = SETTING.exec(line)
    if (setting && table) throw section.fault(`Move ${setting[1]} above the variables and transitions.`)
    if (setting) readSetting(settings, setting[1].toLowerCase(), setting[2], section)
    else {
      table ??= new Table(settings, section)
      if (VARIABLE.test(line)) table.readVariable(line)
      else table.readTransition(line)
    }
  }
  return (table ?? new Table(settings, section)).finish()
}

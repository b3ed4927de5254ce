/** The fields in which a visitor plans a search. */

import { Budget, BudgetExceededError, census, EdgelifeError, readUniverse } from 'edgelife'
import { grouped } from '../player/geometry.ts'
import { byId, make, onClick } from '../playground/dom.ts'
import { newSeed, type Plan, type Series } from './plan.ts'

const [rule, seed] = ['rule', 'seed'].map(byId<HTMLInputElement>)
const [namedRule, symmetry, count] = ['named-rule', 'symmetry', 'soup-count'].map(byId<HTMLSelectElement>)
const [inBrowser, onServer] = byId('where').querySelectorAll('input')

function nameRule(): void {
  namedRule.value = rule.value.trim().toUpperCase()
  if (namedRule.selectedIndex < 0) namedRule.value = ''
}

export function setUpForm(): void {
  rule.addEventListener('input', nameRule)
  namedRule.addEventListener('input', () => {
    rule.value = namedRule.value
  })
  onClick('new-seed', () => {
    seed.value = newSeed()
    seed.dispatchEvent(new Event('input', { bubbles: true }))
  })
}

export function fill(plan: Plan): void {
  // A link may have any count.
  if (![...count.options].some(({ value }) => Number(value) === plan.count)) {
    count.prepend(make('option', { value: String(plan.count) }, grouped(plan.count)))
  }
  rule.value = plan.rule
  seed.value = plan.seed
  symmetry.value = plan.symmetry
  count.value = String(plan.count)
  inBrowser.checked = plan.where === 'browser'
  onServer.checked = plan.where === 'server'
  if (onServer.checked) offerServer()
  nameRule()
}

export function offerServer(): void {
  byId('where').hidden = false
}

export function lock(isLocked: boolean): void {
  for (const id of ['fields', 'where']) byId<HTMLFieldSetElement>(id).disabled = isLocked
}

export const typedPlan = (): Plan => ({
  rule: rule.value.trim(),
  seed: seed.value,
  symmetry: symmetry.value as Series['symmetry'],
  count: Number(count.value),
  where: onServer.checked ? 'server' : 'browser',
})

/** The plan with its rule's canonical spelling. @throws An Error in the visitor's words, and focuses the field. */
export function checked(plan: Plan): Plan {
  if (!plan.symmetry) refuse(symmetry, 'Choose a symmetry.')
  try {
    // With no work to spend, this only checks the fields.
    census({ seed: plan.seed, rule: plan.rule, symmetry: plan.symmetry }, new Budget(0))
  } catch (error) {
    if (!(error instanceof EdgelifeError)) throw error
    if (/^seed\b/.test(error.message)) refuse(seed, 'A seed is one line of at most 100 characters. Shorten it.')
    if (!(error instanceof BudgetExceededError)) refuse(rule, error.message.replace(/^rule /, 'The rule '))
  }
  return { ...plan, rule: readUniverse({ points: [], rule: plan.rule }).rule.name }
}

function refuse(field: HTMLElement, message: string): never {
  field.focus()
  throw new Error(message)
}

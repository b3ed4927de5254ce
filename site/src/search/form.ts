/** The fields in which a visitor plans a search. */

import { readUniverse } from 'edgelife'
import { grouped } from '../player/geometry.ts'
import { byId, make, onClick } from '../playground/dom.ts'
import { newSeed, type Plan, type Series } from './plan.ts'
import { refusalOf } from './refusal.ts'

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
  const refusal = refusalOf(plan)
  if (!refusal) return { ...plan, rule: readUniverse({ points: [], rule: plan.rule }).rule.name }
  byId(refusal.field).focus()
  throw new Error(refusal.message)
}

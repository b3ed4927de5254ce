import { parseRule } from '../../examples/any-rule.ts'
import { Figure } from '../parts/figure.ts'

/** A box for each count of a rule, and a player that runs it. A button's action is the rule that it sets. */
class AnyRuleFigure extends Figure {
  get #boxes(): HTMLInputElement[] {
    return [...this.querySelectorAll('input')]
  }

  protected override act(action: string): void {
    if (action === 'reset') return
    const livesOn = parseRule(action)
    for (const box of this.#boxes) box.checked = livesOn(box.name === 'S', Number(box.value))
  }

  protected render(): void {
    const spell = (letter: string) =>
      letter + this.#boxes.map(({ name, checked, value }) => (name === letter && checked ? value : '')).join('')
    const rule = `${spell('B')}/${spell('S')}`
    this.querySelector('life-player')?.setAttribute('rule', rule)
    this.say(rule)
  }
}

customElements.define('any-rule-figure', AnyRuleFigure)

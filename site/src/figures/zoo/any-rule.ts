import { parseRule } from '../../examples/any-rule.ts'
import '../../player/life-player.ts'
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
    this.#run(rule)
    this.say(rule)
  }

  #run(rule: string): void {
    const player = this.querySelector('life-player')
    if (!player || player.getAttribute('rule') === rule) return
    // A new attribute reopens the player on the soup, as its Reset button does. Only a drawing comes as a `pattern`.
    const drawing = player.source.pattern
    player.setAttribute('rule', rule)
    if (drawing !== undefined) player.load({ pattern: drawing, rule })
  }
}

customElements.define('any-rule-figure', AnyRuleFigure)

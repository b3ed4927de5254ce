import { expect, it } from 'vitest'
import { excerpt } from '../../site/src/figures/parts/excerpt.ts'

const SOURCE = `import { x } from './x.ts'

/** About a. */
// biome-ignore format: laid out
export const a = [
  1,
]

export function ab() {
  one()

  two()
}
class C {
  /** About m. */
  @inline
  static m(): void {
    three()
  }
}
def p():
    return 4


def q():
    pass
`

it.each([
  [['a'], '/** About a. */\nconst a = [\n  1,\n]'],
  [['m'], '/** About m. */\n@inline\nstatic m(): void {\n  three()\n}'],
  [['p', 'ab'], 'def p():\n    return 4\n\nfunction ab() {\n  one()\n\n  two()\n}'],
])('shows %j whole, and nothing else', (names, expected) => {
  expect(excerpt(SOURCE, names)).toBe(expected)
})

it('shows a whole file as a script', () => {
  expect(excerpt(SOURCE)).toMatch(/^\/\*\* About a\. \*\/\nconst a = .*\nfunction ab.*pass$/s)
})

it('fails the build when a declaration has been renamed', () => {
  expect(() => excerpt(SOURCE, ['one'])).toThrow('no declaration of one')
})

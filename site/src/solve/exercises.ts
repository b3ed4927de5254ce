/** What each exercise asks of a solution, and the code that a learner starts from. */

import type { Edges } from '../../../worker/api-types.ts'

export const LANGUAGES = { javascript: 'JavaScript', typescript: 'TypeScript', python: 'Python' } as const

export type Language = keyof typeof LANGUAGES
export type ExerciseName = 'bounded' | 'infinite' | 'torus'

export interface Exercise {
  readonly title: string
  readonly edges: Edges
  /** LeetCode's `gameOfLife(board)` changes its board. Codewars' `getGeneration(cells, generations)` returns one. */
  readonly isInPlace: boolean
  readonly starters: Readonly<Record<Language, string>>
}

function kataStarters(task: string): Exercise['starters'] {
  const body = `  // ${task}\n  // Leave cells as it is.\n  return cells\n}\n`
  return {
    javascript: `function getGeneration(cells, generations) {\n${body}`,
    typescript: `export function getGeneration(cells: number[][], generations: number): number[][] {\n${body}`,
    python: `def get_generation(cells: list[list[int]], generations: int) -> list[list[int]]:
    # ${task}
    # Leave cells as it is.
    return cells
`,
  }
}

export const EXERCISES: Readonly<Record<ExerciseName, Exercise>> = {
  bounded: {
    title: 'Bounded, as in LeetCode 289',
    edges: 'dead',
    isInPlace: true,
    starters: {
      javascript: `/**
 * @param {number[][]} board
 * @return {void}
 */
var gameOfLife = function(board) {
  // Change board to its next generation, in place.
};
`,
      typescript: `function gameOfLife(board: number[][]): void {
  // Change board to its next generation, in place.
}
`,
      python: `class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        # Change board to its next generation, in place.
        pass
`,
    },
  },
  infinite: {
    title: 'Infinite, as in the Codewars kata',
    edges: 'infinite',
    isInPlace: false,
    starters: kataStarters('Return that generation, cropped, or [[]] if nothing lives.'),
  },
  torus: {
    title: 'Torus, whose edges wrap',
    edges: 'wrap',
    isInPlace: false,
    starters: kataStarters('Return that generation, at the same size. Opposite edges touch.'),
  },
}

export const isLanguage = (name: string): name is Language => Object.hasOwn(LANGUAGES, name)
export const isExercise = (name: string): name is ExerciseName => Object.hasOwn(EXERCISES, name)

/**
 * The learner's code, kept in `localStorage`. Version 1 has these keys, whose values are plain text:
 *
 *     edgelife.solve.v1.code.EXERCISE.LANGUAGE   the code
 *     edgelife.solve.v1.language                 the language last chosen
 *
 * A later version takes keys of its own, and still reads these.
 */

import { EXERCISES, type ExerciseName, isLanguage, type Language } from './exercises.ts'

const PREFIX = 'edgelife.solve.v1.'

/** What the browser refused to store. It lasts as long as the page. */
const unsaved = new Map<string, string>()

function read(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined
  } catch {
    return undefined
  }
}

function write(key: string, value: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, value)
    unsaved.delete(key)
    return true
  } catch {
    unsaved.set(key, value)
    return false
  }
}

export const readCode = (exercise: ExerciseName, language: Language): string =>
  read(`code.${exercise}.${language}`) ?? EXERCISES[exercise].starters[language]

/** @returns Whether the browser kept it. */
export const saveCode = (exercise: ExerciseName, language: Language, code: string): boolean =>
  write(`code.${exercise}.${language}`, code)

export function readLanguage(): Language {
  const name = read('language') ?? ''
  return isLanguage(name) ? name : 'javascript'
}

export const saveLanguage = (language: Language): boolean => write('language', language)

/** A learner's file: its language, and which exercise it solves. */

import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { ExerciseName } from '../../exercises/cases.ts'
import { MIB } from '../../life/index.ts'
import { CommandError, reasonOf } from '../errors.ts'
import { endingOf } from '../output.ts'
import { LANGUAGES } from './languages/index.ts'
import type { Language, SourceFile } from './languages/language.ts'

export interface SolutionFile extends SourceFile {
  readonly language: Language
  readonly exercise: ExerciseName
}

const MAX_BYTES = MIB

const IN_PLACE_NAME = /\b(?:[gG]ameOfLife|game_of_life)\b(?=\s*[(=:,}<])/
const RETURNING_NAME = /\b(?:[gG]etGeneration|get_generation)\b(?=\s*[(=:,}<])/

function readText(path: string): string {
  try {
    const stats = statSync(path)
    if (stats.isDirectory())
      throw new Error(`it is a directory. Name its files, as in ${path.replace(/\/+$/, '')}/*.py`)
    if (!stats.isFile()) throw new Error('it is not a plain file')
    if (stats.size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / MIB} MiB`)
    // This drops a byte order mark, which Visual Studio writes.
    return new TextDecoder().decode(readFileSync(path))
  } catch (error) {
    throw new CommandError(`Cannot read ${path}: ${reasonOf(error)}.`)
  }
}

function languageOf(path: string): Language {
  const language = LANGUAGES.find(({ endings }) => endings.includes(endingOf(path)))
  if (language) return language
  const endings = LANGUAGES.map(({ endings }) => `.${endings[0]}`).join(', ')
  throw new CommandError(
    `${path} ends in none of ${endings}. For another language, use: edgelife test bounded -- COMMAND`,
  )
}

/** @param chosen The exercise, if the user has named one. A torus has the kata's signature, so it must be named. */
export function readSolution(path: string, chosen: ExerciseName | undefined): SolutionFile {
  const [text, language] = [readText(path), languageOf(path)]
  const code = text.replace(language.inert, ' ')
  // The kata's solution may well call a helper gameOfLife, and the reverse is unlikely.
  const exercise = chosen ?? (RETURNING_NAME.test(code) ? 'infinite' : 'bounded')
  const functionName = (exercise === 'bounded' ? IN_PLACE_NAME : RETURNING_NAME).exec(code)?.[0]
  if (functionName) return { path: resolve(path), text, functionName, language, exercise }
  const { inPlace, returning } = language.signatures
  const wanted = chosen
    ? `The ${chosen} exercise needs ${chosen === 'bounded' ? inPlace : returning}`
    : `LeetCode's exercise needs ${inPlace}, and the kata needs ${returning}`
  throw new CommandError(`${path} has no function to test. ${wanted}.`)
}

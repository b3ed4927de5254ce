import type { Command } from '../command.ts'
import { analyzeCommand } from './analyze.ts'
import { censusCommand } from './census.ts'
import { checkCommand } from './check.ts'
import { evolveCommand } from './evolve.ts'
import { framesCommand } from './frames.ts'
import { patternsCommand } from './patterns.ts'
import { pictureCommands } from './pictures.ts'
import { playCommand } from './play.ts'
import { testCommand } from './test.ts'

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  evolveCommand,
  framesCommand,
  ...pictureCommands,
  analyzeCommand,
  censusCommand,
  checkCommand,
  testCommand,
  patternsCommand,
  playCommand,
]

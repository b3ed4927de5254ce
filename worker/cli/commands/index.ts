import type { Command } from '../command.ts'
import { analyzeCommand } from './analyze.ts'
import { checkCommand } from './check.ts'
import { evolveCommand } from './evolve.ts'
import { framesCommand } from './frames.ts'
import { patternsCommand } from './patterns.ts'
import { playCommand } from './play.ts'
import { renderCommand } from './render.ts'

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  evolveCommand,
  framesCommand,
  renderCommand,
  analyzeCommand,
  checkCommand,
  patternsCommand,
  playCommand,
]

import * as z from 'zod'
import { PlainArguments } from '../../operations/input/plain-arguments.ts'
import { readUniverse, UniverseFields } from '../../operations/pattern-operation.ts'
import { booleanField } from '../../operations/schemas/fields.ts'
import { rangeField, startField, stepField } from '../../operations/schemas/frame-fields.ts'
import { contextFor, ONE_PATTERN, tellWarnings, withPattern } from '../answers.ts'
import type { Command } from '../command.ts'
import { CommandError, EXIT } from '../errors.ts'
import { reach } from '../long-run.ts'
import { MAX_SPEED, Player } from '../play/player.ts'
import { showPlayer } from '../play/screen.ts'

const DEFAULT_SPEED = 15

const Options = z.object({
  start: startField,
  step: stepField,
  speed: rangeField(1, MAX_SPEED).describe(`Frames in a second: 1 to ${MAX_SPEED}. Default ${DEFAULT_SPEED}.`),
  paused: booleanField.optional().describe('Waits for the space bar.'),
})

export const playCommand: Command = {
  name: 'play',
  summary: 'Watch a pattern run, in the terminal',
  operands: ONE_PATTERN,
  fields: Options.extend(UniverseFields.omit({ integers: true }).shape),
  hasJson: false,
  endings: [],
  examples: ['play gosper-glider-gun', 'play --soup hello --grid T80,40'],
  async run({ operands, fields }) {
    const given = new PlainArguments(await withPattern(fields, operands[0]))
    const options = given.parse(Options)
    const reading = readUniverse(given, contextFor('reading'))
    if (!process.stdout.isTTY) {
      throw new CommandError('play needs a terminal. For a file, use edgelife render with --output life.gif.')
    }
    tellWarnings(reading.warnings)
    const universe = await reach(reading.universe, options.start ?? 0n)
    const { step = 1n, speed = DEFAULT_SPEED, paused = false } = options
    await showPlayer(new Player(universe, { step, speed, isPaused: paused }, process.stdout.getColorDepth()))
    return EXIT.done
  },
}

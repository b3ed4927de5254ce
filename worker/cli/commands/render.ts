import {
  AnyPictureFields,
  PICTURE_FORMATS,
  type PictureFormat,
  pictureOperation,
} from '../../operations/any-picture.ts'
import { answerOf } from '../../operations/index.ts'
import { choiceField } from '../../operations/schemas/fields.ts'
import { contextFor, ONE_PATTERN, readInput, tellWarnings, withPattern } from '../answers.ts'
import type { Command } from '../command.ts'
import { CommandError, EXIT } from '../errors.ts'
import { pastStart } from '../long-run.ts'
import { deliver, endingOf } from '../output.ts'

const Format = choiceField(PICTURE_FORMATS)

function formatOf(asked: unknown, output: string | undefined): PictureFormat {
  const { data: format } = Format.safeParse(asked ?? (endingOf(output) || 'svg'))
  if (!format) throw new CommandError(`--format is ${asked}, but it must be one of ${PICTURE_FORMATS.join(', ')}.`)
  if (output !== undefined && endingOf(output) !== format) {
    throw new CommandError(`--format is ${format}, which is not the ending of ${output}. Leave --format out.`)
  }
  if (output === undefined && process.stdout.isTTY && (asked === undefined || format !== 'svg')) {
    throw new CommandError(
      `A picture needs a file, as in --output life.${format}. To watch it here, use edgelife play.`,
    )
  }
  return format
}

export const renderCommand: Command = {
  name: 'render',
  summary: 'A picture or an animation, as SVG, PNG or GIF',
  operands: ONE_PATTERN,
  fields: AnyPictureFields.omit({ integers: true }).extend({
    format: Format.describe('For standard output. Default svg.'),
  }),
  hasJson: false,
  endings: PICTURE_FORMATS,
  examples: ['render gosper-glider-gun --output gun.gif', 'render acorn --start 5206 --size 1200 --output acorn.png'],
  async run({ operands, fields: { format, ...fields }, output }) {
    const operation = pictureOperation(formatOf(format, output), fields)
    const input = readInput(operation, await withPattern(fields, operands[0]))
    tellWarnings(input.warnings)
    await deliver(answerOf(operation, await pastStart(input), contextFor('drawing')), output)
    return EXIT.done
  },
}

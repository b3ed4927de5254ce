import { PICTURES, type Picture } from '../../operations/any-picture.ts'
import { answerOf } from '../../operations/index.ts'
import { choiceField } from '../../operations/schemas/fields.ts'
import { contextFor, ONE_PATTERN, readInput, tellWarnings, withPattern } from '../answers.ts'
import type { Command, Invocation } from '../command.ts'
import { CommandError, EXIT } from '../errors.ts'
import { pastStart } from '../long-run.ts'
import { deliver, endingOf } from '../output.ts'

const RENDER_EXAMPLES = [
  'render gosper-glider-gun --output gun.gif',
  'render acorn --start 5206 --size 1200 --output acorn.png',
]

async function draw(picture: Picture, { operands, fields: given, output }: Invocation): Promise<number> {
  const { format: asked, ...fields } = given
  const format = asked ?? (endingOf(output) || 'svg')
  const operation = picture.operationFor(format, fields)
  if (output !== undefined && endingOf(output) !== format) {
    throw new CommandError(`--format is ${format}, which is not the ending of ${output}. Leave --format out.`)
  }
  const input = readInput(operation, await withPattern(fields, operands[0]))
  if (output === undefined && process.stdout.isTTY && asked !== 'svg') {
    throw new CommandError(`A picture needs a file, as in --output life.${format}. To watch here, use edgelife play.`)
  }
  tellWarnings(input.warnings)
  await deliver(answerOf(operation, await pastStart(input), contextFor('drawing')), output)
  return EXIT.done
}

/** A command for each kind of picture. */
export const pictureCommands: readonly Command[] = PICTURES.map((picture) => ({
  name: picture.name,
  summary: picture.summary,
  operands: ONE_PATTERN,
  fields: picture.fields.omit({ integers: true }).extend({
    format: choiceField(picture.formats).describe('For standard output. Default svg.'),
  }),
  hasJson: false,
  endings: picture.formats,
  examples: picture.name === 'render' ? RENDER_EXAMPLES : [`${picture.name} r-pentomino --output ${picture.name}.svg`],
  run: (invocation) => draw(picture, invocation),
}))

/** From the arguments to a command's run. */

import { CommanderError, Command as Parser } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import type { Command } from './command.ts'
import { CommandError, EXIT } from './errors.ts'
import { fieldsOf, flagsOf, withoutBooleanValues } from './flags.ts'
import { checkWritable, endingOf } from './output.ts'

const dotted = (endings: readonly string[]): string => endings.map((ending) => `.${ending}`).join(', ')

const examplesText = (examples: readonly string[]): string =>
  `\nExamples:\n${examples.map((example) => `  edgelife ${example}`).join('\n')}`

function checkOutput({ name, endings }: Command, output: string, json: boolean): void {
  const ending = endingOf(output)
  if (!endings.includes(ending)) {
    throw new CommandError(
      `--output is ${output}, but its ending chooses the format: ${name} writes ${dotted(endings)}.`,
    )
  }
  if (json && ending !== 'json') throw new CommandError(`--json does not go with ${output}. End its name in .json.`)
  checkWritable(output)
}

async function invoke(command: Command, parser: Parser): Promise<number> {
  const values = parser.opts()
  const { json = false, output } = parser.opts<{ json?: boolean; output?: string }>()
  if (output !== undefined) checkOutput(command, output, json)
  const fields = await fieldsOf(command, values)
  return command.run({ operands: parser.args, fields, json: json || endingOf(output) === 'json', output })
}

function addCommand(program: Parser, command: Command): Parser {
  const parser = program.command(command.name).description(command.summary)
  for (const [syntax, description] of Object.entries(command.operands)) parser.argument(syntax, description)
  if (command.hasJson) parser.option('--json', "The API's JSON, a line for each answer.")
  if (command.endings.length > 0) {
    parser.option('-o, --output <file>', `Its ending chooses the format: ${dotted(command.endings)}.`)
  }
  for (const option of flagsOf(command)) parser.addOption(option)
  return parser.addHelpText('after', examplesText(command.examples))
}

/** Resolves to the exit status. */
export async function runProgram(commands: readonly Command[], args: readonly string[]): Promise<number> {
  let status: number = EXIT.done
  const program = new Parser('edgelife')
    .description("Conway's Game of Life and its relatives: any pattern, any generation, exact.")
    .version(manifest.version, '-v, --version', 'Prints the version.')
    .helpOption('-h, --help', 'Prints this help.')
    .helpCommand('help [command]', "A command's flags")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError() {} })
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText('after', examplesText(commands.map(({ examples }) => examples[0])))
  for (const command of commands) {
    const parser = addCommand(program, command)
    parser.action(async () => {
      status = await invoke(command, parser)
    })
  }
  const named = commands.find((command) => command.name === args[0])
  const plainArgs = named ? withoutBooleanValues(named, args) : args
  try {
    await program.parseAsync(args.length > 0 ? plainArgs : ['--help'], { from: 'user' })
    return status
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    if (error.exitCode === 0) return EXIT.done
    if (error.code === 'commander.help') return EXIT.error
    const name = named ? `${named.name} ` : ''
    const fault = error.message.replace(/^error: (.)/, (_, first) => first.toUpperCase()).replace(/\.?(\n|$)/, '.$1')
    throw new CommandError(`${fault} See edgelife ${name}--help.`)
  }
}

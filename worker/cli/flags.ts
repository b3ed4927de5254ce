/** From an operation's fields to flags, and from their text back to fields. The operation checks the values. */

import { Option } from 'commander'
import * as z from 'zod'
import { quote } from '../life/index.ts'
import type { PlainFields } from '../operations/input/plain-arguments.ts'
import { CELL_FIELDS } from '../operations/operation.ts'
import { UniverseFields } from '../operations/pattern-operation.ts'
import type { Command } from './command.ts'
import { CommandError } from './errors.ts'
import { flagOf } from './flag-names.ts'
import { readArgument } from './input.ts'

/** Their values may be files. */
const FILE_FIELDS: readonly string[] = [...CELL_FIELDS, 'actual', 'ruleFile']

const SHORT_FLAGS: Readonly<Record<string, string>> = { generations: '-g, ', format: '-f, ', rule: '-r, ' }

/** The schema that says what a field's values are, without its wrappers. */
function coreOf(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return coreOf(schema.unwrap())
  if (schema instanceof z.ZodPipe) return coreOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in)
  return schema
}

/** The fields of each item, if the field is a list of objects. */
function itemFieldsOf(schema: z.ZodType): string[] | undefined {
  const core = coreOf(schema)
  const item = core instanceof z.ZodArray ? coreOf(core.element) : undefined
  return item instanceof z.ZodObject ? Object.keys(item.shape) : undefined
}

const negationOf = (flag: string): string => `--no-${flag.slice(2)}`

function optionsOf(name: string, schema: z.ZodType, description: string): Option[] {
  const [flag, core, itemFields] = [flagOf(name), coreOf(schema), itemFieldsOf(schema)]
  if (core instanceof z.ZodBoolean) {
    const negation = new Option(negationOf(flag), `The opposite of ${flag}.`)
    return [new Option(flag, description), negation.hideHelp(!description.includes('Default'))]
  }
  if (itemFields) {
    const form =
      `Give it once for each, as ${itemFields.includes('pattern') ? 'a pattern and then ' : ''}NAME=VALUE words ` +
      `(${itemFields.filter((field) => field !== 'pattern').join(', ')}), or give them all as JSON or a .json file.`
    const option = new Option(`${flag.replace(/^(.*)s$/, '$1, $&')} <item>`, `${description} ${form}`)
    return [option.argParser((item, items: string[] = []) => [...items, item])]
  }
  const choices = core instanceof z.ZodEnum ? `One of ${core.options.join(', ')}. ` : ''
  const value = FILE_FIELDS.includes(name) ? 'file or text' : 'value'
  return [new Option(`${SHORT_FLAGS[name] ?? ''}${flag} <${value}>`, choices + description)]
}

/** The command's own flags come first. Those that give the universe are the same for all. */
export function flagsOf({ fields, descriptions }: Command): Option[] {
  const takesPattern = 'pattern' in fields.shape
  const isShared = (name: string): boolean => takesPattern && name !== 'integers' && name in UniverseFields.shape
  const names = Object.keys(fields.shape).filter((name) => name !== 'pattern')
  return names.flatMap((name) => {
    const schema: z.ZodType = fields.shape[name]
    const description = (descriptions?.[name] ?? schema.description ?? '').replaceAll('`', '')
    const group = isShared(name) ? 'The cells, the rule and the grid:' : 'Options:'
    return optionsOf(name, schema, description).map((option) => option.helpGroup(group))
  })
}

/**
 * The arguments with `--details true` as `--details`, and `--details=false` as `--no-details`. The help has the API's
 * words, so people give these values, and the parser would take them for patterns.
 */
export function withoutBooleanValues({ fields }: Command, args: readonly string[]): string[] {
  const switches = Object.entries<z.ZodType>(fields.shape)
    .filter(([, schema]) => coreOf(schema) instanceof z.ZodBoolean)
    .map(([name]) => flagOf(name))
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const plain: string[] = []
  for (let i = 0; i < end; i++) {
    const [flag, joined] = args[i].split(/=(.*)/s)
    const value = joined ?? args[i + 1]
    if (switches.includes(flag) && (value === 'true' || value === 'false')) {
      plain.push(value === 'true' ? flag : negationOf(flag))
      if (joined === undefined) i++
    } else plain.push(args[i])
  }
  return [...plain, ...args.slice(end)]
}

const readValue = (name: string, value: unknown): unknown =>
  FILE_FIELDS.includes(name) && typeof value === 'string' ? readArgument(value) : value

/** `gun.rle x=10 transform=rot90`, or JSON: one object or a list of them, as text or in a .json file. */
async function readItems(name: string, text: string, itemFields: readonly string[]): Promise<unknown[]> {
  const given = /^[^=]*\.json$/i.test(text) ? await readArgument(text) : text
  const json = typeof given === 'string' ? given : new TextDecoder().decode(given)
  if (/^\s*(?:\[\s*)?\{/.test(json)) {
    try {
      return [JSON.parse(json)].flat()
    } catch {
      throw new CommandError(`${flagOf(name)} is ${quote(text)}, which starts as JSON but is none. Check its quotes.`)
    }
  }
  const [first, ...rest] = text.split(/(?:^|[\s,]+)([a-z]\w*)=/i)
  const item: Record<string, unknown> = {}
  if (first && itemFields.includes('pattern')) item.pattern = await readArgument(first)
  else if (first) throw new CommandError(`${flagOf(name)} is ${quote(text)}. Write it as NAME=VALUE words.`)
  for (let i = 0; i < rest.length; i += 2) item[rest[i]] = await readValue(rest[i], rest[i + 1])
  return [item]
}

/** @param values What the parser has made of the flags. */
export async function fieldsOf({ fields }: Command, values: Readonly<Record<string, unknown>>): Promise<PlainFields> {
  const given: Record<string, unknown> = {}
  for (const [name, schema] of Object.entries<z.ZodType>(fields.shape)) {
    const [value, itemFields] = [values[name], itemFieldsOf(schema)]
    if (value === undefined) continue
    if (itemFields && Array.isArray(value)) {
      const items: unknown[][] = []
      for (const text of value) items.push(await readItems(name, text, itemFields))
      given[name] = items.flat()
    } else given[name] = await readValue(name, value)
  }
  return given
}

import { transform } from 'sucrase'

const indentOf = (line: string): number => line.search(/\S/)

const isPreamble = (line: string): boolean => /^\s*(\/\/|\/\*\*|\*|@)/.test(line)

function declarationOf(lines: string[], name: string): string {
  const opening = new RegExp(`^(function\\*?|const|interface|type|def) ${name}\\b|^\\s+static ${name}\\b`)
  const at = lines.findIndex((line) => opening.test(line))
  if (at < 0) throw new Error(`There is no declaration of ${name} to show.`)
  const indent = indentOf(lines[at])
  let [first, end] = [at, at + 1]
  while (first > 0 && isPreamble(lines[first - 1])) first--
  const belongs = (line: string) => line === '' || indentOf(line) > indent || /^[)\]}]/.test(line.slice(indent))
  while (end < lines.length && belongs(lines[end])) end++
  return lines
    .slice(first, end)
    .map((line) => line.slice(indent))
    .join('\n')
    .trimEnd()
}

/**
 * The named declarations of a source file with their comments, or all of it. Notes to the formatter are left out. So
 * are `export` and imports of other examples, since a reader pastes the listings into one script.
 */
export function excerpt(source: string, names?: readonly string[]): string {
  const lines = source
    .split('\n')
    .filter((line) => !line.includes('biome-ignore') && !/^import .* from '\./.test(line))
    .map((line) => line.replace(/^export /, ''))
  return names ? names.map((name) => declarationOf(lines, name)).join('\n\n') : lines.join('\n').trim()
}

export const withoutTypes = (source: string): string =>
  transform(source, { transforms: ['typescript'], disableESTransforms: true }).code

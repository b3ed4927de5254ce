/** From an argument to cells: a file, standard input, or the text itself. */

import { createReadStream, fstatSync, statSync } from 'node:fs'
import { LIMITS } from '../library/limits.ts'
import { MIB } from '../life/index.ts'
import { CommandError, reasonOf } from './errors.ts'

export const STANDARD_INPUT = '-'

/** It starts as a path does, but not as Catagolue's, or has a file's ending. A row of cells such as `o.oo` has none. */
const LIKE_A_PATH = /^(?!\/object\/)(?:\.{0,2}|~)[/\\]|^[^\n$]*\w\.(?![bo]+$)[a-z]{2,6}$/i

let hasReadStandardInput = false

async function readAll(stream: AsyncIterable<Buffer>, name: string): Promise<Uint8Array> {
  const chunks: Buffer[] = []
  let length = 0
  try {
    for await (const chunk of stream) {
      chunks.push(chunk)
      length += chunk.length
      if (length > LIMITS.maxBodyBytes) break
    }
  } catch (error) {
    throw new CommandError(`Cannot read ${name}: ${reasonOf(error)}.`)
  }
  if (length > LIMITS.maxBodyBytes) {
    throw new CommandError(`${name} is over ${LIMITS.maxBodyBytes / MIB} MiB. Save the pattern as RLE or macrocell.`)
  }
  // The readers count on `slice` making a copy, which a Buffer's does not.
  return new Uint8Array(Buffer.concat(chunks))
}

function kindOf(path: string): 'file' | 'directory' | 'none' {
  try {
    return statSync(path).isDirectory() ? 'directory' : 'file'
  } catch {
    return 'none'
  }
}

/** A file's bytes if there is one at that path, else the argument as text: a name, an apgcode, or cells. */
export async function readArgument(argument: string): Promise<Uint8Array | string> {
  if (argument === STANDARD_INPUT) {
    if (hasReadStandardInput) throw new CommandError('Standard input can be read only once. Give - once.')
    hasReadStandardInput = true
    // Node would read a directory as an empty stream.
    if (fstatSync(0).isDirectory()) throw new CommandError('Cannot read standard input: it is a directory.')
    return readAll(process.stdin, 'standard input')
  }
  const kind = kindOf(argument)
  if (kind === 'directory') {
    const files = `${argument.replace(/\/+$/, '')}/*.rle`
    throw new CommandError(`${argument} is a directory. Name a file, or several, as in ${files}.`)
  }
  return kind === 'file' || LIKE_A_PATH.test(argument) ? readAll(createReadStream(argument), argument) : argument
}

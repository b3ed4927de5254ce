/** Where an answer goes: standard output, or a file that is written whole or not at all. */

import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { dirname, extname, join } from 'node:path'
import { type Answer, JSON_TYPE, TEXT_TYPE } from '../operations/index.ts'
import { CommandError, reasonOf } from './errors.ts'
import { clearProgress, printable, printableJson } from './terminal.ts'

export const endingOf = (path: string | undefined): string =>
  extname(path ?? '')
    .slice(1)
    .toLowerCase()

export const textAnswer = (text: string): Answer => ({
  mediaType: TEXT_TYPE,
  chunks: [new TextEncoder().encode(text === '' || text.endsWith('\n') ? text : `${text}\n`)],
})

export const isBinary = (mediaType: string): boolean => /^image\/(?!svg)/.test(mediaType)

/** A link is followed, so that it stays a link. */
const targetOf = (path: string): string => (fs.existsSync(path) ? fs.realpathSync(path) : path)

const cannotWrite = (path: string, error: unknown): CommandError =>
  new CommandError(`Cannot write ${path}: ${reasonOf(error)}.`)

/** Finds out before the work, which may be long, that its result could not be kept. */
export function checkWritable(path: string): void {
  try {
    const target = targetOf(path)
    const existing = fs.statSync(target, { throwIfNoEntry: false })
    if (existing?.isDirectory()) throw new Error('it is a directory')
    if (existing) fs.accessSync(target, fs.constants.W_OK)
    if (!existing || existing.isFile()) fs.accessSync(dirname(target), fs.constants.W_OK)
  } catch (error) {
    throw cannotWrite(path, error)
  }
}

function writeChunks(path: string, chunks: readonly Uint8Array[], isNew: boolean): void {
  const file = fs.openSync(path, isNew ? 'wx' : 'w')
  try {
    for (const chunk of chunks) fs.writeFileSync(file, chunk)
    if (isNew) fs.fsyncSync(file)
  } finally {
    fs.closeSync(file)
  }
}

/** Writes beside the file and then renames, so that a full disk or a Ctrl-C leaves what was there. */
export function writeWhole(path: string, chunks: readonly Uint8Array[]): void {
  const target = targetOf(path)
  const temporary = join(dirname(target), `.edgelife-${randomUUID()}`)
  // With a listener, a signal cannot end the process between the two steps.
  const ignore = (): void => {}
  process.on('SIGINT', ignore).on('SIGTERM', ignore)
  try {
    const existing = fs.statSync(target, { throwIfNoEntry: false })
    if (existing && !existing.isFile()) {
      // A pipe or a device must not be replaced, and may block.
      process.off('SIGINT', ignore).off('SIGTERM', ignore)
      writeChunks(target, chunks, false)
      return
    }
    writeChunks(temporary, chunks, true)
    if (existing) fs.chmodSync(temporary, existing.mode)
    fs.renameSync(temporary, target)
  } catch (error) {
    fs.rmSync(temporary, { force: true })
    throw cannotWrite(path, error)
  } finally {
    process.off('SIGINT', ignore).off('SIGTERM', ignore)
  }
}

/** Text is cleaned even for a pipe, since `head` and `cat` pass it on to the terminal. A file gets the exact bytes. */
export async function deliver({ chunks, mediaType }: Answer, output: string | undefined): Promise<void> {
  clearProgress()
  if (output !== undefined) return writeWhole(output, chunks)
  const decoder = new TextDecoder()
  const clean = mediaType === JSON_TYPE ? printableJson : printable
  for (const chunk of chunks) {
    const piece = isBinary(mediaType) ? chunk : clean(decoder.decode(chunk, { stream: true }))
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain')
  }
}

/** Opening a pattern or a rule. */

import { ApiError } from '../../player/api.ts'
import type { Editor } from '../editor/editor.ts'
import type { Moment } from '../model/state.ts'
import { notify } from '../notice.ts'
import { ask } from '../worker/client.ts'
import type { Read } from '../worker/tasks.ts'
import { reveal } from './board.ts'

/** The library's limit on a file. */
const MAX_FILE_BYTES = 2 ** 28
/** Enough of a file to tell a rule from a pattern. */
const HEAD_LENGTH = 4096

export async function openMoment(editor: Editor, moment: Moment): Promise<void> {
  await editor.session.open(moment)
  editor.set({ selection: undefined, floating: undefined, anchor: undefined })
  reveal(editor.session.player)
}

export const isRuleFile = (head: string): boolean => /^(\s*#.*[\r\n])*\s*@RULE\s/.test(head.slice(0, HEAD_LENGTH))

const headOf = async (file: string | File): Promise<string> =>
  typeof file === 'string' ? file : file.slice(0, HEAD_LENGTH).text()

let readings = 0
/** A pattern that was refused for its rule. It opens if the next file brings that. */
let waiting: string | File | undefined

/** The rule becomes the board's, unless it is the one that the waiting pattern names. */
async function openRule(editor: Editor, ruleFile: string, turn: number): Promise<void> {
  const file = waiting
  waiting = undefined
  const read = file && (await readFile(file, ruleFile).catch(() => undefined))
  if (turn !== readings) return
  if (read) return openRead(editor, read)
  if (await editor.apply({ type: 'world', fields: { ruleFile } })) reveal(editor.session.player)
}

const readFile = async (file: string | File, ruleFile?: string, boardsRuleFile?: string): Promise<Read> =>
  ask('read', typeof file === 'string' ? file : new Uint8Array(await file.arrayBuffer()), ruleFile, boardsRuleFile)

async function openRead(editor: Editor, { pattern, warnings }: Read): Promise<void> {
  await openMoment(editor, { source: { pattern }, elapsed: 0n })
  if (warnings.length > 0) notify(warnings.join(' '))
}

/** A pattern or a rule. Of several that are being read, the last wins. */
export async function openFile(editor: Editor, file: string | File, ruleFile?: string): Promise<void> {
  const turn = ++readings
  if (file instanceof File && file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is too large: the limit is 256 MB.`)
  if (isRuleFile(await headOf(file))) return openRule(editor, typeof file === 'string' ? file : await file.text(), turn)
  waiting = undefined
  // A rule that is on its way to the board may be the one that this pattern names.
  if (editor.session.isEditing) await editor.session.idle()
  const read = await readFile(file, ruleFile, editor.session.player.world?.ruleFile).catch((error) => {
    if (error instanceof ApiError && error.code.endsWith('-rule')) waiting = file
    throw error
  })
  if (turn === readings) await openRead(editor, read)
}

/** A pattern and its rule may come together. Of any other files, only the first is opened. */
export async function openFiles(editor: Editor, files: readonly (string | File)[]): Promise<void> {
  const areRules = (await Promise.all(files.map(headOf))).map(isRuleFile)
  const [rule, pattern] = [true, false].map((isRule) => files[areRules.indexOf(isRule)])
  if (rule && pattern) {
    const ruleFile = typeof rule === 'string' ? rule : await rule.text()
    return openFile(editor, pattern, ruleFile)
  }
  return openFile(editor, files[0])
}

/** Gives a player the whole terminal, and gives the terminal back as it was. */

import { openSync } from 'node:fs'
import { emitKeypressEvents, type Key } from 'node:readline'
import { ReadStream } from 'node:tty'
import { CommandError, reasonOf } from '../errors.ts'
import type { Player } from './player.ts'

/** The alternate screen, without a cursor. */
const ENTER = '\x1b[?1049h\x1b[?25l'
const LEAVE = '\x1b[?25h\x1b[?1049l'

const rewriteLine = (row: number, text: string): string => `\x1b[${row + 1}H\x1b[2K${text}`

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Standard input may have held the pattern. */
function openKeyboard(): ReadStream {
  if (process.stdin.isTTY && !process.stdin.readableEnded) return process.stdin
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? 'CONIN$' : '/dev/tty', 'r+'))
  } catch (error) {
    throw new CommandError(`play cannot read the keyboard: ${reasonOf(error)}.`)
  }
}

/** Resolves when the user quits. */
export async function showPlayer(player: Player): Promise<void> {
  const { stdout } = process
  const keyboard = openKeyboard()
  let shown: string[] = []
  let timer: NodeJS.Timeout | undefined

  /** Only the lines that have changed are sent, for a slow connection's sake. */
  function draw(): void {
    const lines = player.frame(stdout.columns || 80, stdout.rows || 24)
    stdout.write(lines.map((line, row) => (line === shown[row] ? '' : rewriteLine(row, line))).join(''))
    shown = lines
  }

  keyboard.setRawMode(true)
  emitKeypressEvents(keyboard)
  stdout.write(ENTER)
  try {
    await new Promise<void>((quit, fail) => {
      const guarded = (task: () => void): void => {
        try {
          task()
        } catch (error) {
          fail(error)
        }
      }
      function playFrame(): void {
        timer = setTimeout(() => guarded(playFrame), 1000 / player.pace.speed)
        if (shown.length === 0 || player.tick()) draw()
      }
      function onKey(character: string | undefined, { name, ctrl }: Key): void {
        if (character === 'q' || name === 'escape' || (ctrl && (name === 'c' || name === 'd'))) quit()
        else {
          player.press(character ?? name ?? '')
          draw()
        }
      }
      keyboard.on('keypress', (character, key) => guarded(() => onKey(character, key))).on('end', quit)
      stdout.on('resize', () => {
        shown = []
        guarded(draw)
      })
      for (const signal of SIGNALS) process.once(signal, () => quit())
      playFrame()
    })
  } finally {
    clearTimeout(timer)
    stdout.removeAllListeners('resize').write(LEAVE)
    keyboard.setRawMode(false).destroy()
  }
}

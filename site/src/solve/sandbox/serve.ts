/** The worker's side of the protocol, for any language. */

import type { Command, Files, LastReply, Program, Reply } from './protocol.ts'

/** For each command. A loop that prints for ever must not flood the page with messages. */
const MAX_PRINTED_LENGTH = 10_000
const MAX_PRINTS = 1000

export interface Interpreter {
  /** Runs the program's top level, and finds its function. */
  load(program: Program): LastReply
  call(board: readonly (readonly number[])[], generations: number): LastReply
}

export type Print = (text: string) => void

export function serve(start: (print: Print, files: Files) => Interpreter | Promise<Interpreter>): void {
  function listen(port: MessagePort): void {
    const reply = (message: Reply): void => port.postMessage(message)
    let interpreter: Interpreter
    let [length, prints] = [0, 0]

    function print(text: string): void {
      const room = MAX_PRINTED_LENGTH - length
      if (room < 0) return
      if (++prints <= MAX_PRINTS && text.length <= room) {
        length += text.length
        reply({ type: 'print', text })
      } else {
        length = Number.POSITIVE_INFINITY
        reply({ type: 'print', text: `${text.slice(0, room).toWellFormed()}\n… the rest is left out.\n` })
      }
    }

    async function obey(command: Command): Promise<LastReply> {
      if (command.type === 'load') return interpreter.load(command.program)
      if (command.type === 'call') return interpreter.call(command.board, command.generations)
      interpreter = await start(print, command.files)
      return { type: 'ready' }
    }

    port.onmessage = ({ data }: MessageEvent<Command>) => {
      length = 0
      prints = 0
      obey(data).then(reply, (error) => reply({ type: 'broken', message: String(error) }))
    }
  }

  addEventListener('message', ({ ports: [port] }) => listen(port), { once: true })
}

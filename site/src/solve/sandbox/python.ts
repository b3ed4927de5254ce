/** The worker that runs Python, in Pyodide. */

import './hide-import-scripts.ts'
import { type Lockfile, loadPyodide } from 'pyodide'
import createPyodideModule from 'pyodide/pyodide.asm.mjs'
import lockfile from 'pyodide/pyodide-lock.json'
import harness from './harness.py?raw'
import { MAX_SNAPSHOT_CELLS } from './protocol.ts'
import { type Interpreter, serve } from './serve.ts'

/** Never asked for: Pyodide needs an address to put before its files' names. */
const INDEX_URL = 'https://pyodide.invalid/'

serve(async (print, files): Promise<Interpreter> => {
  const { fetch } = globalThis
  globalThis.fetch = async (url) => {
    const name = String(url).slice(INDEX_URL.length)
    return new Response(files[name], { headers: name.endsWith('.wasm') ? { 'Content-Type': 'application/wasm' } : {} })
  }
  const pyodide = await loadPyodide({
    indexURL: INDEX_URL,
    createPyodideModule,
    lockFileContents: { info: lockfile.info, packages: {} } as Lockfile,
    stdin: () => null,
  })
  globalThis.fetch = fetch

  const session = pyodide.runPython(`${harness}\nSession`)(print, MAX_SNAPSHOT_CELLS)
  return {
    load: ({ code, isInPlace }) => JSON.parse(session.load(code, isInPlace)),
    call: (board, generations) => JSON.parse(session.call(JSON.stringify(board), generations)),
  }
})

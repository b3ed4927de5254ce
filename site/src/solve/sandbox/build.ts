/** Runs at build time: the sandbox's frame and its workers, each as one file. */

import { srcDir } from 'astro:config/server'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`solve/sandbox/${entry}.ts`, srcDir))],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    loader: { '.py': 'text' },
    // Pyodide imports these only under Node.
    external: ['node:*', 'ws'],
    define: { 'import.meta.url': 'location.href' },
    write: false,
  })
  return outputFiles[0].text
}

/** The frame has no `.html` in its name, so that nothing takes it for a page of the site. `_headers` gives its type. */
export const SANDBOX_FILES: Readonly<Record<string, () => Promise<string>>> = {
  frame: async () => `<!doctype html><meta charset="utf-8"><script>${await bundle('frame')}</script>`,
  'javascript.js': () => bundle('javascript'),
  'python.js': () => bundle('python'),
}

/** Runs at build time: an entry of the player as one script, which is served as a static asset. */

import { srcDir } from 'astro:config/server'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { minify } from 'terser'

export async function bundle(entry: string, format: 'iife' | 'esm' = 'iife'): Promise<Response> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`player/${entry}`, srcDir))],
    bundle: true,
    minify: true,
    format,
    target: 'es2022',
    write: false,
    // Fields are then not declared as well as assigned, which saves the player some bytes.
    ...(entry === 'embed.ts' && { tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } } }),
  })
  // A second minifier takes another 3% off the player, which has a size to keep to.
  const [{ text }] = outputFiles
  const script = entry === 'embed.ts' ? (await minify(text, { ecma: 2020, compress: { passes: 3 } })).code : text
  return new Response(script, { headers: { 'Content-Type': 'text/javascript' } })
}

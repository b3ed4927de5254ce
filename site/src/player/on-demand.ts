/** The extras, which an embed loads when it first needs one, and the site's own pages have from the start. */

type Extras = typeof import('./extras/index.ts')

const RETRY_MS = 5000

export let extras: Extras | undefined
let loading: Promise<Extras | undefined> | undefined
let failures = 0

export function provideExtras(given: Extras): Extras {
  extras = given
  return given
}

/** Undefined if they could not be had. */
export async function loadExtras(origin: string): Promise<Extras | undefined> {
  if (extras) return extras
  // A browser remembers that a module has failed, so each try has its own address.
  loading ??= import(/* @vite-ignore */ `${origin}/v1/player-extras.js?try=${failures}`).then(provideExtras, () => {
    failures++
    setTimeout(() => {
      loading = undefined
    }, RETRY_MS)
    return undefined
  })
  return loading
}

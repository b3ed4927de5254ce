import { byId, make, onSubmit, whileBusy } from '../playground/dom.ts'
import { reportOf } from './report.ts'
import { SAMPLES } from './samples.ts'
import { examine } from './verdict.ts'

const FIELDS = ['board', 'actual', 'edges', 'generations'] as const

const field = (name: string) => byId<HTMLInputElement>(name)
const findings = byId('findings')
let latest = new AbortController()

/** A verdict is about the text that was sent, so it goes when that text changes. */
function forget(): AbortSignal {
  latest.abort()
  latest = new AbortController()
  findings.replaceChildren()
  return latest.signal
}

async function check(): Promise<void> {
  const signal = forget()
  const [board, actual, edges, generations] = FIELDS.map((name) => field(name).value)
  try {
    const rule = field('rule').value.trim() || undefined
    findings.replaceChildren(...reportOf(await examine({ board, actual, edges, generations, rule }, signal)))
    findings.querySelector('h2')?.focus({ preventScroll: true })
  } catch (error) {
    if (signal.aborted || !(error instanceof Error)) return
    findings.replaceChildren(make('p', { className: 'cause', role: 'alert' }, error.message))
  }
  findings.scrollIntoView({ block: 'nearest' })
}

onSubmit('check', () => whileBusy('submit', check))
byId('check').addEventListener('input', forget)
for (const [index, button] of byId('samples').querySelectorAll('button').entries()) {
  button.addEventListener('click', () => {
    for (const name of FIELDS) field(name).value = SAMPLES[index][name]
    field('rule').value = 'B3/S23'
    whileBusy('submit', check)
  })
}

// An article can link here with its own kind of edges chosen.
const edges = new URLSearchParams(location.search).get('edges') ?? ''
if (field('edges').querySelector(`option[value="${CSS.escape(edges)}"]`)) field('edges').value = edges

import type { Edges } from '../../../worker/api-types.ts'
import { byId, make, onSubmit, whileBusy } from '../playground/dom.ts'
import { EXERCISES, isExercise } from '../solve/exercises.ts'
import { field, restoreFields, saveFields, setFields } from './form.ts'
import { inPageWords } from './refusal.ts'
import { type Actions, reportOf } from './report.ts'
import { SAMPLES } from './samples.ts'
import { examine } from './verdict.ts'

const findings = byId('findings')
let latest = new AbortController()

/** A verdict is about the text that was sent, so it goes when that text changes. */
function forget(): AbortSignal {
  latest.abort()
  latest = new AbortController()
  findings.replaceChildren()
  return latest.signal
}

const ACTIONS: Actions = {
  checkUnder(edges) {
    setFields({ edges })
    submit()
  },
  tryBoard(board) {
    setFields({ board: JSON.stringify(board), actual: '' })
    const task = 'Run your program on the new input board, and paste its output.'
    findings.replaceChildren(make('p', { role: 'status' }, task))
    field('actual').focus()
  },
}

async function check(): Promise<void> {
  const signal = forget()
  const submission = {
    board: field('board').value,
    actual: field('actual').value,
    edges: field('edges').value as Edges,
    generations: field('generations').value.trim(),
    rule: field('rule').value.trim() || undefined,
  }
  try {
    findings.replaceChildren(...reportOf(await examine(submission, signal), ACTIONS))
    findings.querySelector('h3')?.focus({ preventScroll: true })
  } catch (error) {
    if (signal.aborted || !(error instanceof Error)) return
    findings.replaceChildren(make('p', { className: 'cause', role: 'alert' }, inPageWords(error.message)))
  }
  findings.scrollIntoView({ block: 'nearest' })
}

const submit = (): Promise<void> => whileBusy('submit', check)

const showExercise = (): void => document.querySelector('life-solve')?.setAttribute('exercise', field('exercise').value)

onSubmit('check', submit)
byId('check').addEventListener('input', () => {
  forget()
  saveFields()
})
field('exercise').addEventListener('change', () => {
  const { value } = field('exercise')
  if (isExercise(value)) setFields({ edges: EXERCISES[value].edges })
  forget()
  showExercise()
})
for (const [index, button] of byId('samples').querySelectorAll('button').entries()) {
  button.addEventListener('click', () => {
    setFields({ ...SAMPLES[index], rule: 'B3/S23' })
    submit()
  })
}

restoreFields()
showExercise()

/** `<life-solve exercise="…">`: the editor, its buttons and the results. `solve.astro` has the markup. */

import { sleep } from '../player/api.ts'
import { make } from '../playground/dom.ts'
import { readCode, readLanguage, saveCode, saveLanguage } from './drafts.ts'
import { Editor } from './editor/editor.ts'
import { EXERCISES, type ExerciseName, isExercise, isLanguage, type Language } from './exercises.ts'
import { type Diagnosis, diagnose, firstFaultOf, resultsOf, type Showing, summaryOf } from './results.ts'
import { runSolution } from './run.ts'
import { Sandbox } from './sandbox/sandbox.ts'

/** If the diagnosis takes longer, the results are shown without it at first. */
const DIAGNOSIS_WAIT_MS = 1000

class Solve extends HTMLElement {
  static readonly observedAttributes = ['exercise']

  readonly #sandbox = new Sandbox()
  readonly #runButton = this.#part('.run')
  readonly #resetButton = this.#part('.reset')
  readonly #status = this.#part('.status')
  readonly #findings = this.#part('.findings')
  readonly #editor = new Editor(this.#part<HTMLTextAreaElement>('textarea'), {
    onEdit: (code) => this.#keep(code),
    onRun: () => this.#run(),
  })
  #language: Language = readLanguage()
  #running: AbortController | undefined
  /** The code that "Start over" replaced, until the next edit. */
  #replaced: string | undefined

  constructor() {
    super()
    this.#runButton.addEventListener('click', () => (this.#running ? this.#stop('Stopped.') : this.#run()))
    this.#resetButton.addEventListener('click', () => this.#reset())
    this.#part('.segments').addEventListener('change', ({ target }) => {
      if (!(target instanceof HTMLInputElement && isLanguage(target.value))) return
      this.#language = target.value
      saveLanguage(this.#language)
      this.#open()
    })
    // The same code may be edited in another tab, or on another page while this one waits in the history.
    for (const type of ['storage', 'pageshow']) addEventListener(type, () => this.#showSaved())
    this.#part<HTMLTextAreaElement>('textarea').readOnly = false
  }

  attributeChangedCallback(_: string, before: string | null, now: string | null): void {
    if (now !== before) this.#open()
  }

  get #exercise(): ExerciseName {
    const name = this.getAttribute('exercise') ?? ''
    return isExercise(name) ? name : 'bounded'
  }

  #part<Found extends HTMLElement = HTMLElement>(selector: string): Found {
    const part = this.querySelector<Found>(selector)
    if (!part) throw new Error(`<life-solve> has no ${selector}.`)
    return part
  }

  #open(): void {
    this.#stop('')
    this.#findings.replaceChildren()
    this.#offerUndo(undefined)
    this.#showSaved()
  }

  #showSaved(): void {
    this.#part<HTMLInputElement>(`input[value="${this.#language}"]`).checked = true
    this.#editor.open(readCode(this.#exercise, this.#language), this.#language)
  }

  #keep(code: string): void {
    this.#part('.unsaved').hidden = saveCode(this.#exercise, this.#language, code)
    this.#offerUndo(undefined)
  }

  #offerUndo(replaced: string | undefined): void {
    this.#replaced = replaced
    this.#resetButton.textContent = replaced === undefined ? 'Start over' : 'Bring my code back'
  }

  #reset(): void {
    const starter = EXERCISES[this.#exercise].starters[this.#language]
    const { code } = this.#editor
    this.#keep(this.#replaced ?? starter)
    this.#open()
    if (code !== starter) this.#offerUndo(code)
  }

  #stop(status: string | Node): void {
    this.#running?.abort()
    this.#running = undefined
    this.#runButton.textContent = 'Run'
    this.#runButton.ariaBusy = null
    this.#findings.classList.remove('stale')
    this.#status.replaceChildren(status)
  }

  async #run(): Promise<void> {
    this.#running?.abort()
    this.#running = new AbortController()
    const { signal } = this.#running
    this.#runButton.textContent = 'Stop'
    this.#runButton.ariaBusy = 'true'
    // The last results stay, dimmed, so that the page does not jump.
    this.#findings.classList.add('stale')
    this.#editor.markLine(undefined)
    const attempt = { exercise: this.#exercise, language: this.#language, code: this.#editor.code }
    const say = (text: string): void => {
      this.#status.textContent = text
    }
    try {
      const run = await runSolution(this.#sandbox, attempt, say, signal)
      const { edges } = EXERCISES[attempt.exercise]
      const showing: Showing = { code: attempt.code, edges, goToLine: (line) => this.#editor.goToLine(line) }
      if (this.#editor.code === attempt.code) this.#editor.markLine(firstFaultOf(run)?.fault.line)
      say('Looking for the mistake…')
      const asked = diagnose(run, edges, signal)
      const show = (diagnosis?: Diagnosis): void => {
        signal.throwIfAborted()
        this.#findings.classList.remove('stale')
        this.#findings.replaceChildren(...resultsOf(run, { ...showing, diagnosis }))
      }
      const isSlow = await Promise.race([asked.then(() => false), sleep(DIAGNOSIS_WAIT_MS).then(() => true)])
      if (isSlow) show()
      show(await asked)
      // A screen reader hears what the headline shows.
      this.#stop(make('span', { className: 'sr-only' }, summaryOf(run)))
    } catch (error) {
      if (signal.aborted) return
      const message = error instanceof Error ? error.message : String(error)
      this.#findings.replaceChildren(
        make('p', { className: 'cause', role: 'alert' }, `Your code was not run. ${message}`),
      )
      this.#stop('')
    }
    this.#findings.firstElementChild?.scrollIntoView({ block: 'nearest' })
  }
}

customElements.define('life-solve', Solve)

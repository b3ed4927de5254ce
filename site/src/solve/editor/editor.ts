/** The box that holds the code. It is a plain text area until CodeMirror has loaded, and stays one if that fails. */

import type { Language } from '../exercises.ts'
import type { CodeMirror } from './code-mirror.ts'

export interface Listeners {
  onEdit(code: string): void
  onRun(): void
}

export class Editor {
  readonly #area: HTMLTextAreaElement
  #language: Language = 'javascript'
  #codeMirror: CodeMirror | undefined

  constructor(area: HTMLTextAreaElement, listeners: Listeners) {
    this.#area = area
    area.addEventListener('input', () => listeners.onEdit(area.value))
    area.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) listeners.onRun()
    })
    const observer = new IntersectionObserver(
      async (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return
        observer.disconnect()
        const loaded = await import('./code-mirror.ts').catch(() => undefined)
        this.#codeMirror = loaded && new loaded.CodeMirror(area, this.#language, listeners)
      },
      { rootMargin: '300px' },
    )
    observer.observe(area)
  }

  get code(): string {
    return this.#codeMirror?.code ?? this.#area.value
  }

  /** Shows other code. That is no edit, and cannot be undone into the code before. */
  open(code: string, language: Language): void {
    if (code === this.code && language === this.#language) return
    this.#language = language
    this.#area.value = code
    this.#codeMirror?.open(code, language)
  }

  /** The mark goes at the next edit. */
  markLine(line: number | undefined): void {
    this.#codeMirror?.markLine(line)
  }

  goToLine(line: number): void {
    if (this.#codeMirror) {
      this.#codeMirror.goToLine(line)
      return
    }
    const linesBefore = this.code.split('\n').slice(0, line - 1)
    const at = linesBefore.reduce((sum, { length }) => sum + length + 1, 0)
    this.#area.focus()
    this.#area.setSelectionRange(at, at)
  }
}

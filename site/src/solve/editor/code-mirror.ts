/** CodeMirror in a text area's place. This module is large, and is loaded when the editor nears the screen. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands'
import { javascript } from '@codemirror/lang-javascript'
import { python } from '@codemirror/lang-python'
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language'
import { EditorState, type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import type { Language } from '../exercises.ts'
import type { Listeners } from './editor.ts'

const SYNTAX: Readonly<Record<Language, () => Extension>> = {
  javascript: () => javascript(),
  typescript: () => javascript({ typescript: true }),
  python: () => [python(), indentUnit.of('    ')],
}

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--life-born)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--life-dying)' },
  { tag: [tags.string, tags.regexp], color: 'var(--life-accent)' },
  {
    tag: [tags.typeName, tags.className, tags.function(tags.definition(tags.variableName))],
    color: 'var(--life-live)',
  },
  { tag: tags.comment, color: 'var(--sl-color-gray-3)' },
])

/** Any other key ends the mode sooner. */
const TAB_FOCUS_MS = 3_600_000

/** Tab indents only once the learner has clicked or typed, so that tabbing through the page changes no code. */
const TAB_PASSES_THROUGH = EditorView.domEventObservers({
  focus: (_, view) => view.setTabFocusMode(TAB_FOCUS_MS),
  click: (_, view) => view.setTabFocusMode(false),
})

/** In characters. On a phone, a deeper one would leave a wrapped line no room. */
const MAX_HANG = 12

/** A wrapped line goes on under its own start, or Python's blocks could not be read. */
const HANGING_INDENT = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { from, text } = doc.line(index + 1)
      const hang = Math.min(text.search(/[^ ]|$/) + 2, MAX_HANG)
      return Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from)
    }),
  ),
)

/** The position of a line's start, or none. */
const setMark = StateEffect.define<number | undefined>()

const MARK = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((one) => one.is(setMark))
    if (!effect) return docChanged ? Decoration.none : marks
    const line = Decoration.line({ class: 'faulty-line' })
    return effect.value === undefined ? Decoration.none : Decoration.set(line.range(effect.value))
  },
  provide: (field) => EditorView.decorations.from(field),
})

export class CodeMirror {
  readonly #view: EditorView
  readonly #extensions: Extension

  constructor(area: HTMLTextAreaElement, language: Language, { onEdit, onRun }: Listeners) {
    const run = (): boolean => {
      onRun()
      return true
    }
    this.#extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(COLOURS),
      keymap.of([{ key: 'Mod-Enter', run }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      TAB_PASSES_THROUGH,
      MARK,
      EditorView.lineWrapping,
      HANGING_INDENT,
      EditorView.contentAttributes.of({ 'aria-label': area.ariaLabel ?? '', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.code)),
    ]
    this.#view = new EditorView({ state: this.#stateOf(area.value, language) })
    const hasFocus = document.activeElement === area
    this.#view.dispatch({ selection: { anchor: area.selectionStart, head: area.selectionEnd } })
    area.replaceWith(this.#view.dom)
    if (hasFocus) this.#view.focus()
  }

  get code(): string {
    return this.#view.state.doc.toString()
  }

  open(code: string, language: Language): void {
    this.#view.setState(this.#stateOf(code, language))
  }

  markLine(line: number | undefined): void {
    this.#view.dispatch({ effects: setMark.of(line === undefined ? undefined : this.#startOf(line)) })
  }

  goToLine(line: number): void {
    const anchor = this.#startOf(line)
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) })
    this.#view.focus()
    this.#view.setTabFocusMode(false)
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state
    return doc.line(Math.min(line, doc.lines)).from
  }

  #stateOf(doc: string, language: Language): EditorState {
    return EditorState.create({ doc, extensions: [this.#extensions, SYNTAX[language]()] })
  }
}

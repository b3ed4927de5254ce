export interface Point {
  readonly x: number
  readonly y: number
}

export interface Edit extends Point {
  readonly alive: boolean
}

/** How a cell is drawn. `absent` is no cell at all, and `unknown` one that cannot be known. */
export interface Look {
  readonly tone: 'dead' | 'live' | 'born' | 'dying' | 'absent' | 'unknown'
  readonly text?: string | number
  readonly mark?: 'focus' | 'near' | 'wrong'
}

const MOVES: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

/**
 * A small board that keeps no cells of its own. With `data-use="point"` it sends `cell-point` for the cell under the
 * mouse, the finger or the keyboard's focus; with `data-use="edit"` it sends `cell-edit` too. A finger cannot hover, so
 * with `data-point-first` its first tap on a cell points, and only a second one edits.
 */
export class CellGrid extends HTMLElement {
  #cells: HTMLElement[][] = []
  /** What a mouse drag paints. Fingers only tap, so that they can still scroll the page. */
  #paint: boolean | undefined
  #pressedByMouse = false
  #lastTapped: EventTarget | null = null

  constructor() {
    super()
    this.#onCell('pointerdown', (event, point) => {
      this.#pressedByMouse = event.pointerType === 'mouse'
      if (!this.#pressedByMouse || event.button !== 0) return
      this.#paint = !this.#isAlive(point)
      this.#edit(point, this.#paint)
    })
    this.#onCell('pointermove', (event, point) => {
      if (event.pointerType !== 'mouse') return
      if (event.buttons === 0) this.#paint = undefined
      this.#send('cell-point', point)
      if (this.#paint !== undefined) this.#edit(point, this.#paint)
    })
    this.#onCell('click', ({ target }, point) => {
      const onlyPoints = 'pointFirst' in this.dataset && target !== this.#lastTapped
      this.#lastTapped = target
      this.#send('cell-point', point)
      if (!this.#pressedByMouse && !onlyPoints) this.#edit(point, !this.#isAlive(point))
      this.#pressedByMouse = false
      this.#paint = undefined
    })
    this.#onCell('focusin', (_, point) => {
      this.#setTabStop(point)
      this.#send('cell-point', point)
    })
    this.#onCell('keydown', (event, { x, y }) => {
      const move = MOVES[event.key]
      if (move) this.#cells[y + move.y]?.[x + move.x]?.focus()
      else if (event.key === ' ' || event.key === 'Enter') this.#edit({ x, y }, !this.#isAlive({ x, y }))
      else return
      event.preventDefault()
    })
  }

  show(looks: readonly (readonly Look[])[]): void {
    const [columns, rows] = [looks[0].length, looks.length]
    if (rows !== this.#cells.length || columns !== this.#cells[0].length) this.#build(columns, rows)
    for (const [y, row] of looks.entries()) {
      for (const [x, { tone, text = '', mark = '' }] of row.entries()) {
        const cell = this.#cells[y][x]
        const label = [tone, text, mark === 'wrong' ? mark : ''].filter((part) => part !== '').join(', ')
        if (cell.ariaLabel === label && cell.dataset.mark === mark) continue
        Object.assign(cell.dataset, { tone, mark })
        cell.textContent = String(text)
        cell.ariaLabel = label
      }
    }
  }

  #build(columns: number, rows: number): void {
    const make = (role: string): HTMLElement => Object.assign(document.createElement('div'), { role })
    const isStill = !this.dataset.use
    this.role = isStill ? 'table' : 'grid'
    this.style.setProperty('--columns', String(columns))
    this.style.setProperty('--rows', String(rows))
    this.#cells = Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => make(isStill ? 'cell' : 'gridcell')),
    )
    this.replaceChildren()
    for (const cells of this.#cells) this.appendChild(make('row')).append(...cells)
    if (!isStill) this.#setTabStop({ x: 0, y: 0 })
  }

  /** The whole grid is one stop for the Tab key. */
  #setTabStop({ x, y }: Point): void {
    for (const cell of this.#cells.flat()) cell.tabIndex = cell === this.#cells[y][x] ? 0 : -1
  }

  #onCell<Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type], point: Point) => void,
  ): void {
    this.addEventListener(type, (event) => {
      if (!this.dataset.use) return
      const cell = event.target as HTMLElement
      const y = this.#cells.findIndex((row) => row.includes(cell))
      if (y >= 0) handle(event, { x: this.#cells[y].indexOf(cell), y })
    })
  }

  #isAlive({ x, y }: Point): boolean {
    return this.#cells[y][x].dataset.tone === 'live'
  }

  #edit(point: Point, alive: boolean): void {
    if (this.dataset.use === 'edit' && alive !== this.#isAlive(point)) this.#send('cell-edit', { ...point, alive })
  }

  #send(type: 'cell-point' | 'cell-edit', detail: Point | Edit): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }))
  }
}

customElements.define('cell-grid', CellGrid)

declare global {
  interface HTMLElementEventMap {
    'cell-point': CustomEvent<Point>
    'cell-edit': CustomEvent<Edit>
  }
}

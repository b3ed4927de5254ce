/** The tool, the selection, and the piece that is being placed. Its commands become the session's edits. */

import { type Box, type Cell, contains, extentOf, grow, intersect } from '../../player/geometry.ts'
import type { Session } from '../model/session.ts'
import { dismiss, report } from '../notice.ts'
import type { Size, Turn } from '../worker/cells.ts'
import { ask } from '../worker/client.ts'
import type { Edit } from '../worker/edits.ts'
import type { Piece } from '../worker/tasks.ts'

export type Tool = 'draw' | 'erase' | 'select' | 'pan'

/** Cells that hover over the board until they are placed. */
export type Floating = { readonly box: Box } & (
  | { readonly kind: 'move'; readonly from: Box; readonly piece?: Piece }
  /** `text` is what the piece was read from. A stamp can be placed many times. */
  | { readonly kind: 'paste' | 'stamp'; readonly piece: Piece; readonly text: string }
)

export interface Stroke {
  /** By `x,y`. */
  readonly cells: Map<string, Cell>
  /** 0 erases. */
  readonly state: number
}

export const keyOf = ({ x, y }: Cell): string => `${x},${y}`

export const middleOf = ({ x, y, width, height }: Box): Cell => ({ x: x + width / 2n, y: y + height / 2n })

export const boxAround = ({ x, y }: Cell, { width, height }: Size): Box => ({
  x: x - width / 2n,
  y: y - height / 2n,
  width,
  height,
})

/** About its middle. The halves round towards zero, so that four turns bring it back. */
function turnedBox(box: Box, turn: Turn): Box {
  const { x, y, width, height } = box
  if (turn.startsWith('flip')) return box
  return { x: x + (width - height) / 2n, y: y + (height - width) / 2n, width: height, height: width }
}

/** Fires `change` after any change of its own state. */
export class Editor extends EventTarget {
  readonly session: Session
  tool: Tool = 'draw'
  /** The state that is drawn and filled with. */
  pen = 1
  selection: Box | undefined
  floating: Floating | undefined
  /** The first corner of a selection that is being made. */
  anchor: Cell | undefined
  /** What is drawn over the board until the edit that it stands for is shown. */
  readonly previews = new Set<Stroke | Floating>()
  /** Pieces are read and turned in order, and not placed before that is done. */
  #pieceWork: Promise<void> = Promise.resolve()

  constructor(session: Session) {
    super()
    this.session = session
  }

  set(changes: Partial<Pick<Editor, 'tool' | 'pen' | 'selection' | 'floating' | 'anchor'>>): void {
    Object.assign(this, changes)
    this.dispatchEvent(new Event('change'))
  }

  choose(tool: Tool): void {
    const keepsSelection = tool === 'select' || tool === 'pan'
    this.set({ tool, floating: undefined, anchor: undefined, selection: keepsSelection ? this.selection : undefined })
  }

  select(box: Box | null | undefined): void {
    this.set({ selection: (box && intersect(box, extentOf(this.session.player.world))) ?? undefined })
  }

  /** Takes up the pen in a state, if the rule has it. A selection stays, since it may be about to be filled. */
  choosePen(pen: number | undefined): void {
    const { states = 0 } = this.session.player.world ?? {}
    if (!pen || !Number.isInteger(pen) || pen < 1 || pen >= states) return
    if (!this.selection) this.choose('draw')
    this.set({ pen })
  }

  async selectAll(): Promise<void> {
    await this.session.idle()
    this.choose('select')
    this.select(this.session.player.bounds)
  }

  /** Drops the floating piece if there is one, else the selection. Says whether there was either. */
  cancel(): boolean {
    const { floating, selection } = this
    this.set(floating ? { floating: undefined } : { selection: undefined, anchor: undefined })
    return Boolean(floating ?? selection)
  }

  /** Says whether the edit was taken. */
  async apply(edit: Edit, preview?: Stroke | Floating): Promise<boolean> {
    if (preview) this.previews.add(preview)
    try {
      await this.session.edit(edit)
      return true
    } catch (error) {
      report(error)
      return false
    } finally {
      if (preview) this.previews.delete(preview)
      this.set({})
    }
  }

  erase(): void {
    if (this.selection) this.apply({ type: 'erase', box: this.selection })
  }

  fill(): void {
    const { density } = this.session.state.options
    if (this.selection) this.apply({ type: 'fill', box: this.selection, density, state: this.pen })
  }

  turn(turn: Turn): void {
    this.#afterPieceWork(async () => {
      const { floating } = this
      if (floating && floating.kind !== 'move') {
        const piece = await ask('turn', floating.piece, turn)
        const now = this.floating
        if (now?.piece === floating.piece) this.set({ floating: { ...floating, piece, box: turnedBox(now.box, turn) } })
        return
      }
      const from = floating?.from ?? this.selection
      if (from) this.#move(from, turnedBox(floating?.box ?? from, turn), turn)
    })
  }

  /** Makes the selection float. Its cells stay on the board until it is placed. */
  lift(): void {
    const from = this.selection
    if (!from || this.floating) return
    this.session.setPlaying(false)
    this.set({ floating: { kind: 'move', from, box: from } })
    const addPicture = async (): Promise<void> => {
      const piece = await ask('lift', await this.session.cells(), from)
      if (this.floating?.kind === 'move' && this.floating.from === from)
        this.set({ floating: { ...this.floating, piece } })
    }
    addPicture().catch(report)
  }

  /** Makes a file's cells, or a library pattern, float under the pointer or in the middle of the view. */
  float(text: string, kind: 'paste' | 'stamp'): void {
    dismiss()
    this.#afterPieceWork(async () => {
      const { player } = this.session
      const piece = await ask('piece', text)
      const box = boxAround(player.pointer ?? middleOf(player.view), piece)
      if (box.width > player.view.width || box.height > player.view.height) {
        player.view = grow(box, (box.width + box.height) / 8n)
      }
      this.set({ floating: { kind, piece, text, box }, selection: undefined, anchor: undefined })
    })
  }

  hover(box: Box): void {
    if (this.floating) this.set({ floating: { ...this.floating, box } })
  }

  nudge(right: bigint, down: bigint): void {
    const { player } = this.session
    this.#afterPieceWork(() => {
      if (!this.floating) return
      const { box } = this.floating
      const moved = { ...box, x: box.x + right, y: box.y + down }
      this.hover(moved)
      const { camera } = player
      if (!contains(player.view, middleOf(moved)))
        player.camera = { ...camera, x: camera.x + right, y: camera.y + down }
    })
  }

  place(): void {
    this.#afterPieceWork(() => {
      const { floating } = this
      if (!floating) return
      if (floating.kind === 'move') return this.#move(floating.from, floating.box, undefined, floating)
      const { kind, piece, box } = floating
      if (kind === 'paste') this.set({ floating: undefined, tool: 'select', selection: box })
      this.apply({ type: 'put', cells: piece.cells, to: box }, floating).then((isTaken) => {
        // A piece that is refused goes on floating, to be put somewhere else.
        if (!isTaken && this.selection === box) this.set({ floating, selection: undefined })
      })
    })
  }

  #move(box: Box, to: Box, turn?: Turn, preview?: Floating): void {
    this.set({ floating: undefined, selection: to })
    this.apply({ type: 'move', box, to, turn }, preview).then((isTaken) => {
      if (!isTaken && this.selection === to) this.set({ selection: box })
    })
  }

  #afterPieceWork(work: () => Promise<void> | void): void {
    this.#pieceWork = this.#pieceWork.then(work).catch(report)
  }
}

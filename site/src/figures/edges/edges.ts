import '../../player/life-player.ts'
import type { Cell, LifePlayer } from '../../player/life-player.ts'
import { Figure } from '../parts/figure.ts'

/** Three players kept at one generation. The one that plays moves the slider, and the slider moves the others. */
class EdgesFigure extends Figure {
  #isCopying = false

  constructor() {
    super()
    this.addEventListener('life-edit', ({ target }) => this.#copy(target as LifePlayer))
    this.addEventListener('life-press', (event) => {
      if (!this.#isShared(event.detail.cell)) event.preventDefault()
    })
    // Only a press that was refused above is followed by this.
    this.addEventListener('life-release', ({ detail }) => {
      if (!detail.isCancelled)
        this.say('That is past the edge of two boards. Draw inside the square that all three have.')
    })
    this.addEventListener('life-state', () => this.#report())
    this.addEventListener('life-frame', ({ target }) => {
      const player = target as LifePlayer
      if (player.playing) this.#follow(player)
      this.#report()
    })
    // Captured, so that play has stopped before the slider's position is read.
    this.addEventListener('input', () => this.#pause(), { capture: true })
  }

  get #players(): LifePlayer[] {
    return [...this.querySelectorAll('life-player')]
  }

  /** The players open by themselves. */
  override connectedCallback(): void {
    this.#report()
  }

  protected override act(action: string): void {
    const [first] = this.#players
    const wasPlaying = this.#players.some(({ playing }) => playing)
    this.#pause()
    super.act(action)
    if (action === 'play' && !wasPlaying) first.play()
    if (action === 'clear') first.setCells([])
    if (action === 'reset') for (const player of this.#players) player.reset()
  }

  protected render(): void {
    for (const player of this.#players) if (!player.playing) player.seek(this.position())
  }

  #pause(): void {
    for (const player of this.#players) player.pause()
  }

  #follow(leader: LifePlayer): void {
    this.find<HTMLInputElement>('slider').valueAsNumber = Number(leader.generation)
    this.render()
  }

  /** Whether all three boards have this cell. */
  #isShared({ x, y }: Cell): boolean {
    const side = Number(this.#players[0].getAttribute('width'))
    return x >= 0 && y >= 0 && x < side && y < side
  }

  /** The infinite board may hold cells that the others have no room for, and it must lose them too. */
  #copy(edited: LifePlayer): void {
    if (this.#isCopying) return
    this.#isCopying = true
    this.#pause()
    const cells = edited.cells.filter((cell) => this.#isShared(cell))
    for (const player of this.#players) player.setCells(cells)
    this.find<HTMLInputElement>('slider').valueAsNumber = 0
    this.#isCopying = false
  }

  #report(): void {
    const [dead, wrapping, infinite] = this.#players
    const isPlaying = this.#players.some(({ playing }) => playing)
    this.say(isPlaying ? 'Pause' : 'Play', 'play')
    this.find('status').ariaLive = isPlaying ? 'off' : 'polite'
    this.say(
      `Generation ${dead.generation}. Live cells: ${dead.population} with dead edges, ` +
        `${wrapping.population} with wrapping ones, ${infinite.population} on the infinite board.`,
    )
  }
}

customElements.define('edges-figure', EdgesFigure)

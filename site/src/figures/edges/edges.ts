import '../../player/life-player.ts'
import type { LifePlayer } from '../../player/life-player.ts'
import { Figure } from '../parts/figure.ts'

/** Three players kept at one generation. The one that plays moves the slider, and the slider moves the others. */
class EdgesFigure extends Figure {
  #isCopying = false

  constructor() {
    super()
    this.addEventListener('life-edit', ({ target }) => this.#copy(target as LifePlayer))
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

  #copy(edited: LifePlayer): void {
    if (this.#isCopying) return
    this.#isCopying = true
    this.#pause()
    for (const player of this.#players) if (player !== edited) player.setCells(edited.cells)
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

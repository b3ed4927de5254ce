import type { Budget, Pattern } from '../../life/index.ts'
import { PatternEditor } from '../../life/tree/editor.ts'
import type { Origin } from '../../life/tree/scan.ts'
import type { Machine } from '../machine.ts'
import type { TileKernels } from './kernels.ts'

const CELLS = 5
const PERIOD = 4n
/** The kernel's description of a glider: its move, and then the cells of each phase. */
const GLIDER_WORDS = 2 + Number(PERIOD) * CELLS * 2

/** In generations, and a multiple of the period. A look is skipped until the tiles have had this much work each. */
const LOOK_GAP = 64n
const WORK_PER_TILE_BETWEEN_LOOKS = 50

/** These keep the cost of putting the gliders back, in work and in memory, below that of the cells that they join. */
const MOST_GLIDERS = 2048
const MOST_TILES = 32_768

const WORK_PER_PLACED_GLIDER = 3000

interface Glider {
  /** The generation at which it was taken. */
  readonly since: bigint
  readonly words: Int32Array
}

/** Gliders that nothing can reach any more, taken off the tiles that they would keep awake for ever. */
export class EscapedGliders {
  readonly #machine: Machine<TileKernels>
  readonly #gliders: Glider[] = []
  #workSinceLook = 0

  constructor(machine: Machine<TileKernels>) {
    this.#machine = machine
  }

  get population(): bigint {
    return BigInt(this.#gliders.length * CELLS)
  }

  /** The first generation after this one at which gliders may be taken. */
  nextLook(elapsed: bigint): bigint {
    return elapsed - (elapsed % LOOK_GAP) + LOOK_GAP
  }

  /** Notes the work of advancing to a generation, and there takes what has escaped, if it is time to look. */
  watch(elapsed: bigint, work: number, budget: Budget): void {
    this.#workSinceLook += work
    if (elapsed % LOOK_GAP !== 0n) return
    this.#machine.call(budget, (kernels) => {
      const tiles = kernels.tileCount()
      if (tiles > MOST_TILES || this.#workSinceLook < tiles * WORK_PER_TILE_BETWEEN_LOOKS) return
      this.#workSinceLook = 0
      const count = kernels.tilesFindEscapes()
      // Those that are found together may lead only because all of them go.
      if (this.#gliders.length + count > MOST_GLIDERS) return
      for (let i = 0; i < count; i++) {
        kernels.tilesTakeGlider(i)
        const start = kernels.TAKEN_GLIDER.value >> 2
        const words = Int32Array.from(this.#machine.words.subarray(start, start + GLIDER_WORDS))
        this.#gliders.push({ since: elapsed, words })
      }
    })
  }

  /** The cells of the tiles at a generation, with the gliders put back. `origin` is where the kernel's (0, 0) lies. */
  addTo(cells: Pattern, elapsed: bigint, origin: Origin, budget: Budget): Pattern {
    budget.record(this.#gliders.length * WORK_PER_PLACED_GLIDER)
    const editor = new PatternEditor(cells)
    const first = 2 + Number(elapsed % PERIOD) * CELLS * 2
    for (const { since, words } of this.#gliders) {
      const periods = (elapsed - since) / PERIOD
      const [x, y] = [origin.x + periods * BigInt(words[0]), origin.y + periods * BigInt(words[1])]
      for (let i = first; i < first + CELLS * 2; i += 2) {
        editor.setRow(x + BigInt(words[i]), y + BigInt(words[i + 1]), [1], budget)
      }
    }
    return editor.pattern(budget)
  }
}

import { type Budget, type FiniteGrid, type LifeLikeRule, Pattern, RowBuilder } from '../../life/index.ts'
import { powerOfTwo } from '../../life/integers.ts'
import { zoomOut } from '../../life/tree/zoom.ts'
import { outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Clip, PlacedClip } from './clip.ts'
import { GridRun, type Landmark } from './grid-run.ts'
import type { GridKernels } from './kernels.ts'
import { RING, seamsOf } from './seams.ts'

const WORK_PER_OPENING = 15_000
const WORK_PER_TREE = 6000
const WORK_PER_LOADED_LEAF = 300
const WORK_PER_READ_TILE = 250
const WORK_PER_PAINTED_SQUARE = 3

/** A finite grid of any topology, at a cost that follows the cells that change. Empty space must stay empty. */
export class SparseRun extends GridRun {
  constructor(
    pattern: Pattern,
    rule: LifeLikeRule,
    grid: FiniteGrid,
    budget: Budget,
    workspace: Workspace = SHARED_WORKSPACE,
    landmark?: Landmark,
  ) {
    super(rule, grid, workspace, landmark)
    budget.spend(WORK_PER_OPENING, 'loading the grid')
    this.machine.call(budget, (kernels) => {
      if (!kernels.sparseOpen(grid.width, grid.height, this.postSeams(kernels, seamsOf(grid)))) throw outOfMemory()
      const work = (): number => WORK_PER_LOADED_LEAF
      if (landmark) this.addLeaves(landmark.pattern, budget, work, (x, y) => kernels.sparseAddLeaf(x, y, true))
      this.addLeaves(pattern, budget, work, (x, y) => kernels.sparseAddLeaf(x, y, false))
      kernels.sparseStart()
    })
  }

  protected step(kernels: GridKernels, generations: number, watches: boolean): number {
    return kernels.sparseAdvance(generations, watches)
  }

  protected isAtLandmark(kernels: GridKernels): boolean {
    return kernels.sparseIsAtLandmark() === 1
  }

  protected setLandmark(kernels: GridKernels): void {
    kernels.sparseSetLandmark()
  }

  protected measure(kernels: GridKernels): void {
    kernels.sparseMeasure()
  }

  population(budget: Budget): bigint {
    return BigInt(this.machine.call(budget, (kernels) => kernels.sparsePopulation()))
  }

  protected paintClip(kernels: GridKernels, target: Uint8Array, clip: PlacedClip, budget: Budget): void {
    const { shift, start, stride } = clip
    let painted = 0
    this.#forEachPiece(kernels, clip, budget, (x, y, bits) => {
      const row = start + (y >> shift) * stride
      for (let rest = bits; rest !== 0; rest &= rest - 1, painted++) {
        target[row + ((x + 31 - Math.clz32(rest & -rest)) >> shift)] = 1
      }
    })
    budget.record(painted * WORK_PER_PAINTED_SQUARE)
  }

  protected viewOfClip(kernels: GridKernels, clip: Clip, budget: Budget): Pattern {
    budget.record(WORK_PER_TREE)
    const builder = new RowBuilder(budget)
    this.#forEachPiece(kernels, clip, budget, (x, y, bits) => builder.addBits(x, y, bits))
    const cells = builder.finish()
    if (cells.isEmpty) return Pattern.EMPTY
    const { x, y, shift } = clip
    return zoomOut(cells, powerOfTwo(shift), budget).translate(BigInt(x >> shift), BigInt(y >> shift))
  }

  /** Visits the clip's live cells in reading order, as the bits of pieces of rows, counted from the clip's corner. */
  #forEachPiece(
    kernels: GridKernels,
    { x, y, width, height }: Clip,
    budget: Budget,
    visit: (x: number, y: number, bits: number) => void,
  ): void {
    const { words } = this.machine
    const [side, outbox] = [kernels.SPARSE_TILE_SIDE.value, kernels.TILE_OUTBOX.value >> 2]
    const count = kernels.sparseFindTiles(x + RING, y + RING, x + width - 1 + RING, y + height - 1 + RING)
    const list = kernels.sparseList() >> 2
    // A place has its row in the high half, so sorted places are in reading order.
    const places = words.subarray(list, list + count).sort()
    budget.record(count * WORK_PER_READ_TILE)
    /** For each tile of one row of tiles: its x, then its rows. */
    const band: number[] = []
    for (let next = 0; next < count; ) {
      let length = 0
      for (const row = places[next] >> 16; next < count && places[next] >> 16 === row; next++) {
        kernels.sparseReadTile(places[next])
        const left = (words[outbox] | 0) - x
        const [skipped, kept] = [Math.max(0, -left), (1 << Math.min(side, width - left)) - 1]
        band[length++] = left + skipped
        for (let line = 0; line < side; line++) band[length++] = (words[outbox + 2 + line] & kept) >> skipped
      }
      const top = (words[outbox + 1] | 0) - y
      for (let line = Math.max(0, -top); line < Math.min(side, height - top); line++) {
        for (let tile = 0; tile < length; tile += 1 + side) {
          if (band[tile + 1 + line] !== 0) visit(band[tile], top + line, band[tile + 1 + line])
        }
      }
    }
  }
}

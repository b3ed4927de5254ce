import type { Budget, Pattern } from '../../life/index.ts'
import { LEAF_LEVEL } from '../../life/tree/nodes.ts'
import { Machine, outOfMemory, type Workspace } from '../machine.ts'
import { copyIn, copyOut } from './copy.ts'
import { type HashLifeKernels, layoutOf } from './kernels.ts'

/**
 * The cells of a tree whose leaves have the side `from`, in leaves of the side `to`, with the root's corner at (0, 0). A
 * leaf of a side under 16 keeps its cells in its north-west corner, so such a tree reads as a pattern with blank lines
 * between its leaves. This ends any run in the workspace.
 * @throws BudgetExceededError, MemoryExceededError, TooLargeError
 */
export function recut(pattern: Pattern, from: number, to: number, budget: Budget, workspace: Workspace): Pattern {
  const machine = new Machine<HashLifeKernels>(undefined, workspace)
  let level = Math.max(pattern.level, LEAF_LEVEL + 1)
  let address = machine.call(budget, (kernels) => {
    if (!kernels.hashOpen(workspace.maxBytes, 0)) throw outOfMemory()
    return copyIn(pattern, machine, kernels, budget)
  })
  const layout = machine.call(budget, layoutOf)
  for (const cutsRows of [0, 1] as const) {
    if (!machine.call(budget, (kernels) => kernels.hashBeginRecut(cutsRows, from, to, level))) throw outOfMemory()
    const old = address
    do {
      budget.spend(1, 'cutting the pattern into other leaves')
      if (!machine.call(budget, (kernels) => kernels.hashFindRoomToRecut())) throw outOfMemory()
      address = machine.call(budget, (kernels) => kernels.hashRecut(old, level))
    } while (address === layout.unknown)
    level++
  }
  const root = { address, level, x: 0n, y: 0n }
  return machine.call(budget, (kernels) =>
    copyOut({ kernels, layout, words: machine.words, root, layers: 1, leafOf: (leaf) => leaf >> 2 }, budget),
  )
}

import type { Budget, GenerationsRule, Pattern, TreeRule } from '../../life/index.ts'
import { layersFor } from '../../life/tree/states.ts'
import { layoutOf } from '../hashlife/kernels.ts'
import { type LoadedTree, QuadtreeRun } from '../hashlife/run.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import { copyStatesIn } from './copy.ts'
import { treeOfGenerations } from './generations-tree.ts'
import type { StateHashLifeKernels } from './kernels.ts'

const WORK_PER_GENERATIONS_TREE = 150_000

function load(pattern: Pattern, rule: TreeRule | GenerationsRule, budget: Budget, workspace: Workspace): LoadedTree {
  if (rule.class === 'generations') budget.record(WORK_PER_GENERATIONS_TREE)
  const { entries, root, neighbours } = rule.class === 'tree' ? rule.tree : treeOfGenerations(rule)
  const machine = new Machine<StateHashLifeKernels>(undefined, workspace)
  return machine.call(budget, (kernels) => {
    // The decision tree takes the end of the memory, and the nodes the rest.
    const start = kernels.stateHashPlaceTree(entries.length, workspace.maxBytes)
    if (start === 0 || !kernels.hashOpen(start, 1)) throw outOfMemory()
    machine.words.set(entries, start >> 2)
    kernels.stateHashSetTree(start, entries.length, root, neighbours)
    kernels.hashSetRoot(copyStatesIn(pattern, machine, kernels, budget))
    const leafOf = (address: number, layer: number): number => kernels.stateHashLayer(address, layer) >> 2
    return { machine, layout: layoutOf(kernels), leastStride: 1n, layers: layersFor(rule.states), leafOf }
  })
}

/** HashLife for up to 256 states, where a cell is a byte. Empty space must stay empty under the rule. */
export class StateHashLifeRun extends QuadtreeRun {
  constructor(
    pattern: Pattern,
    rule: TreeRule | GenerationsRule,
    budget: Budget,
    workspace: Workspace = SHARED_WORKSPACE,
  ) {
    super(pattern, load(pattern, rule, budget, workspace))
  }
}

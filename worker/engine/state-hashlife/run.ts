import {
  type Budget,
  type DecisionTree,
  fillsEmptySpace,
  type GenerationsRule,
  type Pattern,
  type TreeRule,
} from '../../life/index.ts'
import { layersFor } from '../../life/tree/states.ts'
import { layoutOf } from '../hashlife/kernels.ts'
import { type LoadedTree, QuadtreeRun } from '../hashlife/run.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import { copyStatesIn } from './copy.ts'
import type { StateHashLifeKernels } from './kernels.ts'

/** Puts a decision tree at the end of the memory, and returns where it starts. */
function loadTree(
  { entries, root, neighbours }: DecisionTree,
  machine: Machine<StateHashLifeKernels>,
  kernels: StateHashLifeKernels,
  end: number,
): number {
  const start = kernels.stateHashPlaceTree(entries.length, neighbours, end)
  if (start === 0) throw outOfMemory()
  machine.words.set(entries, start >> 2)
  kernels.stateHashSetTree(start, entries.length, root, neighbours)
  return start
}

function load(pattern: Pattern, rule: TreeRule | GenerationsRule, budget: Budget, workspace: Workspace): LoadedTree {
  if (fillsEmptySpace(rule)) throw new Error('This rule with B0 needs a finite grid')
  const isTree = rule.class === 'tree'
  const machine = new Machine<StateHashLifeKernels>(isTree ? undefined : rule.base, workspace)
  return machine.call(budget, (kernels) => {
    kernels.stateHashSetFamily(isTree ? 1 : 0, rule.states)
    const end = isTree ? loadTree(rule.tree, machine, kernels, workspace.maxBytes) : workspace.maxBytes
    if (!kernels.hashOpen(end, 1)) throw outOfMemory()
    kernels.hashSetRoot(copyStatesIn(pattern, machine, kernels, budget))
    const leafOf = (address: number, layer: number): number => kernels.stateHashLayer(address, layer) >> 2
    return { machine, layout: layoutOf(kernels), leastStride: 1n, layers: layersFor(rule.states), leafOf }
  })
}

/** HashLife for up to 256 states, where a cell is a byte. */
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

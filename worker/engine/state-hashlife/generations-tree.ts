import { CENTRE, type DecisionTree, type GenerationsRule } from '../../life/index.ts'

/** The bit of a neighbourhood for each neighbour, in the order in which a decision tree asks for them. */
const NEIGHBOUR_BITS = [256, 64, 4, 1, 128, 32, 8, 2]

/** A Generations rule as a decision tree. Each neighbour is in state 1 or is not, so it has at most 511 nodes. */
export function treeOfGenerations({ states, base }: GenerationsRule): DecisionTree {
  const offsets = new Map<string, number>()
  const fillers: ((node: Uint32Array) => void)[] = []
  const nodeFor = (key: string, fill: (node: Uint32Array) => void): number => {
    if (!offsets.has(key)) offsets.set(key, (fillers.push(fill) - 1) * states)
    return offsets.get(key) as number
  }
  const build = (asked: number, neighbourhood: number): number => {
    if (asked === NEIGHBOUR_BITS.length) {
      const [isBorn, survives] = [base.table[neighbourhood], base.table[neighbourhood | CENTRE]]
      return nodeFor(`B${isBorn}S${survives}`, (node) => {
        for (let state = 1; state < states; state++) node[state] = (state + 1) % states
        node[0] = isBorn
        if (survives) node[1] = 1
      })
    }
    const [ifOther, ifOne] = [build(asked + 1, neighbourhood), build(asked + 1, neighbourhood | NEIGHBOUR_BITS[asked])]
    return nodeFor(`${ifOther} ${ifOne}`, (node) => node.fill(ifOther).fill(ifOne, 1, 2))
  }
  const root = build(0, 0)
  const entries = new Uint32Array(fillers.length * states)
  for (const [i, fill] of fillers.entries()) fill(entries.subarray(i * states, (i + 1) * states))
  return { neighbours: 8, entries, root }
}

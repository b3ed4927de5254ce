import { quote, UnsupportedRuleError } from './errors.ts'

/**
 * A neighbourhood is a number of nine bits, one for each cell of a 3 x 3 square:
 *
 *     256 128  64
 *      32  16   8
 *       4   2   1
 */
export const CENTRE = 16
export const NEIGHBOURHOODS = 512

/** The fastest kind of kernel that can run a Life-like rule. */
export type RuleClass = 'conway' | 'totalistic' | 'table'

export const MAX_STATES = 256

/** All that the library's callers see of a rule. Programs extend its type, which a union would not allow. */
export interface RuleBase {
  /** The canonical spelling, such as `B3/S23`. */
  readonly name: string
  /** How many states a cell has, 0 included. */
  readonly states: number
  /** The text of its `.rule` file, which is what identifies it. Absent if its name alone does. */
  readonly file?: string
}

/** Two states, and the eight nearest neighbours or some of them. */
export interface LifeLikeRule extends RuleBase {
  /** @internal The centre cell's next state, 0 or 1, for each neighbourhood. Never written to. */
  readonly table: Uint8Array
  /** @internal */
  readonly class: RuleClass
}

/** Only state 1 counts as a neighbour. A cell that fails to survive passes through 2, 3 and so on, back to 0. */
export interface GenerationsRule extends RuleBase {
  /** @internal */
  readonly class: 'generations'
  /** @internal Which cells in state 0 are born, and which in state 1 survive. */
  readonly base: LifeLikeRule
}

/** From the first count to the last, both included. */
export type CountInterval = readonly [first: number, last: number]

export const MAX_RANGE = 500

/** As Generations, but by the count in a wider neighbourhood. */
export interface LargerThanLifeRule extends RuleBase {
  /** @internal */
  readonly class: 'larger-than-life'
  /** @internal How far the neighbourhood reaches from its centre, in cells. */
  readonly range: number
  /** @internal */
  readonly shape: 'moore' | 'von-neumann' | 'circular'
  /** @internal */
  readonly births: readonly CountInterval[]
  /** @internal These counts include the cell itself, however the rule is spelt. */
  readonly survivals: readonly CountInterval[]
}

/**
 * Any function of a cell and its nearest neighbours. From the root, each cell's state picks the next node, in the order
 * NW, NE, SW, SE, N, W, E, S, centre. A tree of four neighbours starts at N.
 */
export interface DecisionTree {
  readonly neighbours: 4 | 8
  /** A node is one entry for each state: the offset of a node, or for the centre the next state. */
  readonly entries: Uint32Array
  readonly root: number
}

/** What a table or a tree in one of Golly's `.rule` files describes. */
export interface TreeRule extends RuleBase {
  /** @internal */
  readonly class: 'tree'
  /** @internal */
  readonly tree: DecisionTree
  /** @internal Colours as 0xRRGGBB, by state, where the rule has its own. */
  readonly colours?: readonly (number | undefined)[]
}

export type Rule = LifeLikeRule | GenerationsRule | LargerThanLifeRule | TreeRule

export const isLifeLike = (rule: Rule): rule is LifeLikeRule => 'table' in rule

/** The text that identifies a rule, where its name does not. */
export const fileOf = (rule: Rule): string | undefined => (rule.class === 'tree' ? rule.file : undefined)

/** @param task What takes no other rule, to begin a sentence: `The checker`. */
export function requireLifeLike(rule: Rule, task: string): LifeLikeRule {
  if (isLifeLike(rule)) return rule
  throw new UnsupportedRuleError(
    `${task} takes only rules with two states and the eight nearest neighbours, and ${quote(rule.name)} is not one. ` +
      'Use a rule such as B3/S23.',
  )
}

/** How far a cell's influence travels in one generation, in cells. */
export const rangeOf = (rule: Rule): number => (rule.class === 'larger-than-life' ? rule.range : 1)

/** @internal How many cells to each side of the centre a neighbourhood has, in the row that is `dy` above or below it. */
export function halfWidthAt({ range, shape }: Pick<LargerThanLifeRule, 'range' | 'shape'>, dy: number): number {
  if (shape === 'moore') return range
  // A circle holds the cells that are nearer than range + 1/2.
  return shape === 'circular' ? Math.floor(Math.sqrt(range * (range + 1) - dy * dy)) : range - Math.abs(dy)
}

/** How many of the eight outer cells are alive. */
export function countNeighbours(neighbourhood: number): number {
  let count = 0
  for (let rest = neighbourhood & ~CENTRE; rest !== 0; rest &= rest - 1) count++
  return count
}

/** The neighbourhood that stands for all those with this centre and this many neighbours. */
export function typicalNeighbourhood(alive: boolean, neighbours: number): number {
  const ones = (1 << neighbours) - 1
  return (ones & 15) | ((ones >> 4) << 5) | (alive ? CENTRE : 0)
}

function conway(neighbourhood: number): boolean {
  const neighbours = countNeighbours(neighbourhood)
  return neighbours === 3 || (neighbours === 2 && (neighbourhood & CENTRE) !== 0)
}

function classify(table: Uint8Array): RuleClass {
  if (table.every((next, neighbourhood) => next === Number(conway(neighbourhood)))) return 'conway'
  const typical = (neighbourhood: number): number =>
    typicalNeighbourhood((neighbourhood & CENTRE) !== 0, countNeighbours(neighbourhood))
  return table.every((next, neighbourhood) => next === table[typical(neighbourhood)]) ? 'totalistic' : 'table'
}

/** The rule under which a cell lives next generation exactly when `lives` says so of its neighbourhood. */
export function makeRule(name: string, lives: (neighbourhood: number) => boolean): LifeLikeRule {
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, neighbourhood) => Number(lives(neighbourhood)))
  return { name, states: 2, table, class: classify(table) }
}

/** Whether empty space comes alive (B0). */
export function fillsEmptySpace(rule: Rule): boolean {
  if (isLifeLike(rule)) return rule.table[0] === 1
  if (rule.class === 'generations') return fillsEmptySpace(rule.base)
  if (rule.class === 'larger-than-life') return rule.births.some(([first]) => first === 0)
  const { neighbours, entries, root } = rule.tree
  let entry = root
  for (let cell = 0; cell <= neighbours; cell++) entry = entries[entry]
  return entry !== 0
}

export const CONWAY: LifeLikeRule = makeRule('B3/S23', conway)

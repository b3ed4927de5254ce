/** Which neighbours a transition matches under a table's symmetry, decided one neighbour at a time. */

import { type Budget, TooLargeError } from '../../life/index.ts'
import { type Direction, TREE_ORDER } from './decision-tree.ts'
import { COMPILING } from './section.ts'

/** The states that one input of a transition accepts, each once. */
export type StateSet = readonly number[]

/** The neighbours are read in the tree's order. `progress` is under 2^16, and 0 once no match is possible. */
export interface Matcher {
  /** Turns to another transition, whose neighbours are in the table's order. Gives the progress before any is read. */
  start(inputs: readonly StateSet[]): number
  next(progress: number, depth: number, state: number): number
}

export interface TableNeighbourhood {
  /** In the order of a transition's inputs, which is clockwise. */
  readonly ring: readonly Direction[]
  readonly symmetries: readonly string[]
}

export const TABLE_NEIGHBOURHOODS: Readonly<Record<string, TableNeighbourhood>> = {
  vonNeumann: {
    ring: ['N', 'E', 'S', 'W'],
    symmetries: ['none', 'rotate4', 'rotate4reflect', 'reflect_horizontal', 'permute'],
  },
  Moore: {
    ring: ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'],
    symmetries: ['none', 'rotate4', 'rotate8', 'rotate4reflect', 'rotate8reflect', 'reflect_horizontal', 'permute'],
  },
  hexagonal: {
    ring: ['N', 'E', 'SE', 'S', 'W', 'NW'],
    symmetries: ['none', 'rotate2', 'rotate3', 'rotate6', 'rotate6reflect', 'permute'],
  },
  oneDimensional: { ring: ['W', 'E'], symmetries: ['none', 'reflect', 'permute'] },
}

export const inTreeOrder = (ring: readonly Direction[]): Direction[] =>
  TREE_ORDER.filter((direction) => ring.includes(direction))

const WORK_PER_START = 150
const WORK_PER_ACCEPTED_STATE = 6

/** For rotations and reflections. Progress has a bit for each image of the transition that still matches. */
class ImageMatcher implements Matcher {
  readonly #states: number
  readonly #budget: Budget
  /** For each image, the input that it puts at each depth. */
  readonly #images: number[][] = []
  /** By depth and state, the images that accept it. */
  readonly #accepting: Uint16Array

  constructor(states: number, ring: readonly Direction[], symmetry: string, budget: Budget) {
    this.#states = states
    this.#budget = budget
    this.#accepting = new Uint16Array(ring.length * states)
    const places = inTreeOrder(ring).map((direction) => ring.indexOf(direction))
    const step = ring.length / Number(/\d/.exec(symmetry)?.[0] ?? 1)
    for (const sense of symmetry.includes('reflect') ? [1, -1] : [1]) {
      for (let turn = 0; turn < ring.length; turn += step) {
        this.#images.push(places.map((place) => (ring.length + turn + sense * place) % ring.length))
      }
    }
  }

  start(inputs: readonly StateSet[]): number {
    const accepting = this.#accepting.fill(0)
    let accepted = 0
    this.#images.forEach((image, bit) => {
      for (let depth = 0; depth < image.length; depth++) {
        const input = inputs[image[depth]]
        for (const state of input) accepting[depth * this.#states + state] |= 1 << bit
        accepted += input.length + 2
      }
    })
    this.#budget.spend(WORK_PER_START + accepted * WORK_PER_ACCEPTED_STATE, COMPILING)
    return 2 ** this.#images.length - 1
  }

  next(progress: number, depth: number, state: number): number {
    return progress & this.#accepting[depth * this.#states + state]
  }
}

const MAX_PROGRESS = 4096
const WORK_PER_MOVE = 400
const WORK_PER_WAY = 150
const WORK_PER_STATE = 30

/**
 * For `permute`. Each neighbour takes one of the inputs that accept it, so a way of matching is the set of inputs still
 * free, as bits. Progress numbers the lists of such ways. Inputs that are alike are taken in order, which keeps them few.
 */
class PermutationMatcher implements Matcher {
  readonly #budget: Budget
  /** By state, the inputs that accept it. */
  readonly #accepting: Uint8Array
  /** By input, the earlier ones that accept the same states. */
  #earlierTwins: number[] = []
  /** By progress: its ways, one character each, and what follows it for each kind of state. */
  #steps: { readonly ways: string; readonly moves: number[] }[] = []
  readonly #progressOfWays = new Map<string, number>()
  /** By state, its kind. States of one kind are accepted by the same inputs. */
  readonly #kinds: Uint8Array

  constructor(states: number, budget: Budget) {
    this.#budget = budget
    this.#accepting = new Uint8Array(states)
    this.#kinds = new Uint8Array(states)
  }

  start(inputs: readonly StateSet[]): number {
    const accepting = this.#accepting.fill(0)
    this.#budget.spend(WORK_PER_MOVE + accepting.length * inputs.length * WORK_PER_STATE, COMPILING)
    inputs.forEach((input, bit) => {
      for (const state of input) accepting[state] |= 1 << bit
    })
    const kinds = [...new Set(accepting)]
    accepting.forEach((bits, state) => {
      this.#kinds[state] = kinds.indexOf(bits)
    })
    this.#earlierTwins = inputs.map((_, bit) =>
      kinds.reduce((twins, bits) => twins & ((bits >> bit) & 1 ? bits : ~bits), (1 << bit) - 1),
    )
    this.#steps = []
    this.#progressOfWays.clear()
    this.#progressOf('')
    return this.#progressOf(String.fromCharCode((1 << inputs.length) - 1))
  }

  next(progress: number, _depth: number, state: number): number {
    const { ways, moves } = this.#steps[progress]
    const kind = this.#kinds[state]
    moves[kind] ??= this.#move(ways, this.#accepting[state])
    return moves[kind]
  }

  #move(ways: string, accepting: number): number {
    const after = new Set<number>()
    for (let way = 0; way < ways.length; way++) {
      const free = ways.charCodeAt(way)
      this.#earlierTwins.forEach((twins, bit) => {
        if (free & accepting & (1 << bit) && !(free & twins)) after.add(free ^ (1 << bit))
      })
    }
    this.#budget.spend(WORK_PER_MOVE + (ways.length + after.size) * WORK_PER_WAY, COMPILING)
    return this.#progressOf(String.fromCharCode(...[...after].sort((a, b) => a - b)))
  }

  #progressOf(ways: string): number {
    const known = this.#progressOfWays.get(ways)
    if (known !== undefined) return known
    if (this.#steps.length === MAX_PROGRESS) {
      throw new TooLargeError(
        `This transition can be partly matched in more than ${MAX_PROGRESS} ways. Use variables that overlap less.`,
        MAX_PROGRESS,
      )
    }
    this.#progressOfWays.set(ways, this.#steps.length)
    return this.#steps.push({ ways, moves: [] }) - 1
  }
}

export function matcherFor(states: number, ring: readonly Direction[], symmetry: string, budget: Budget): Matcher {
  // To reflect a line is to exchange its two neighbours.
  if (symmetry === 'permute' || symmetry === 'reflect') return new PermutationMatcher(states, budget)
  return new ImageMatcher(states, ring, symmetry, budget)
}

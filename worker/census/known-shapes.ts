/**
 * What has been worked out about each shape that soups have left: its orbit, its objects and its apgcode.
 *
 * Remembering must change neither a verdict nor where a budget ends. So each fact is worked out within an allowance of
 * its own, and its cost is kept. Every soup that uses it counts that cost against its own allowance, and every range of
 * soups pays it once, whether or not an earlier range had left the fact behind.
 */

import { ANALYSING, attempt } from '../analysis/attempt.ts'
import { apgcodeOf, labelOf } from '../analysis/objects/canonical.ts'
import { type Orbit, Orbits, weightOf } from '../analysis/objects/orbit.ts'
import { separate } from '../analysis/objects/separate.ts'
import { areAlike, type Shape } from '../analysis/objects/shape.ts'
import { type Budget, INFINITE, type LifeLikeRule, MIB } from '../life/index.ts'
import { Allowance } from './allowance.ts'

/** Ash with a longer period is left to `analyze`. */
const LONGEST_PERIOD = 64

const WORK_PER_FACT = 2e7

const WORK_PER_LOOK_UP = 60
const WORK_PER_COMPARED_CELL = 4

/** Once a range has used facts of this size, it starts afresh. No more than the smaller size outlives a range. */
const MOST_USED_BYTES = 4 * MIB
const MOST_KEPT_BYTES = MIB / 2

const BYTES_PER_FACT = 100
const BYTES_PER_WEIGHT = 8

interface Fact<Value> {
  /** Undefined if there is none, or it took too much work. */
  readonly value: Value | undefined
  readonly work: number
  readonly bytes: number
  /** The last range that paid for it, and the last soup that counted it. */
  range: KnownShapes | undefined
  soup: Allowance | undefined
}

interface Known {
  readonly shape: Shape
  orbit: Fact<Orbit> | undefined
  objects: Fact<readonly Known[]> | undefined
  apgcode: Fact<string> | undefined
}

const store = { rule: '', byHash: new Map<number, Known[]>(), bytes: 0 }

function forget(): void {
  store.byHash.clear()
  store.bytes = 0
}

function hashOf({ cells }: Shape): number {
  let hash = 0
  for (let i = 0; i < cells.length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ cells[i], 0x2c1b3c6d)
  // V8 keeps an integer of 30 bits without boxing it.
  return hash >>> 2
}

function find(shape: Shape): Known {
  const hash = hashOf(shape)
  const bucket = store.byHash.get(hash)
  for (let i = 0; bucket && i < bucket.length; i++) if (areAlike(bucket[i].shape, shape)) return bucket[i]
  const known = { shape, orbit: undefined, objects: undefined, apgcode: undefined }
  if (!bucket?.push(known)) store.byHash.set(hash, [known])
  return known
}

const bytesOf = (shapes: readonly Shape[]): number =>
  shapes.reduce((sum, shape) => sum + weightOf(shape) * BYTES_PER_WEIGHT, 0)

/** One range's use of the facts. Ranges run one at a time, and each ends with `close`. */
export class KnownShapes {
  readonly #rule: LifeLikeRule
  readonly #whole: Budget
  #usedBytes = 0

  constructor(rule: LifeLikeRule, whole: Budget) {
    this.#rule = rule
    this.#whole = whole
    if (store.rule !== rule.name) forget()
    store.rule = rule.name
  }

  /** To be called between soups. */
  forgetIfFull(): void {
    if (this.#usedBytes < MOST_USED_BYTES) return
    forget()
    this.#usedBytes = 0
  }

  close(): void {
    if (store.bytes > MOST_KEPT_BYTES) forget()
  }

  /** The orbit that starts with this shape at (0, 0); undefined if it is not seen to recur. */
  orbitOf(shape: Shape, soup: Allowance): Orbit | undefined {
    soup.spend(WORK_PER_LOOK_UP + shape.cells.length * WORK_PER_COMPARED_CELL, ANALYSING)
    return this.#orbitOf(find(shape), soup)
  }

  /** Adds the apgcode of each object in a shape that recurs. False if they cannot all be worked out. */
  addObjects(shape: Shape, apgcodes: string[], soup: Allowance): boolean {
    const group = find(shape)
    const orbit = this.#orbitOf(group, soup)
    if (!orbit) return false
    group.objects ??= this.#workOut(
      (budget) => {
        const parts = separate(orbit, this.#rule, INFINITE, budget)
        return parts.length === 1 ? [group] : parts.map(([first]) => find(first))
      },
      (objects = []) => objects.length * BYTES_PER_WEIGHT,
    )
    const objects = this.#use(group.objects, soup)
    if (!objects) return false
    for (const object of objects) {
      const own = this.#orbitOf(object, soup)
      if (!own) return false
      object.apgcode ??= this.#workOut(
        (budget) => apgcodeOf(own, this.#rule, budget) ?? labelOf(own),
        (apgcode = '') => apgcode.length,
      )
      const apgcode = this.#use(object.apgcode, soup)
      if (!apgcode) return false
      apgcodes.push(apgcode)
    }
    return true
  }

  #orbitOf(known: Known, soup: Allowance): Orbit | undefined {
    known.orbit ??= this.#workOut(
      (budget) => new Orbits(this.#rule, LONGEST_PERIOD, budget).of(known.shape),
      (orbit) => bytesOf([known.shape, ...(orbit?.phases ?? [])]),
    )
    return this.#use(known.orbit, soup)
  }

  #workOut<Value>(work: (budget: Budget) => Value | undefined, sizeOf: (value?: Value) => number): Fact<Value> {
    const allowance = new Allowance(WORK_PER_FACT, this.#whole)
    const value = attempt(allowance, WORK_PER_FACT, work)
    const bytes = BYTES_PER_FACT + sizeOf(value)
    store.bytes += bytes
    this.#usedBytes += bytes
    return { value, work: allowance.spent, bytes, range: this, soup: undefined }
  }

  #use<Value>(fact: Fact<Value>, soup: Allowance): Value | undefined {
    if (fact.soup === soup) return fact.value
    if (fact.range !== this) {
      new Allowance(WORK_PER_FACT, this.#whole).record(fact.work)
      this.#usedBytes += fact.bytes
      fact.range = this
    }
    fact.soup = soup
    soup.spendPaid(fact.work)
    return fact.value
  }
}

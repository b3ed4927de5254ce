import type { Box, Budget, Pattern } from '../life/index.ts'
import type { Run } from './run.ts'
import type { Viewport } from './view.ts'

/** A run that is carried by one engine after another. The present one answers every question about the cells. */
export abstract class RelayRun<Engine extends Run = Run> implements Run {
  protected run: Engine
  /** The generations that the present engine has not run itself. */
  protected before = 0n

  constructor(first: Engine) {
    this.run = first
  }

  get elapsed(): bigint {
    return this.before + this.run.elapsed
  }

  /** Goes on in an engine that has just been loaded with the present cells. */
  protected handOver(next: Engine): void {
    this.before = this.elapsed
    this.run = next
  }

  abstract advance(generations: bigint, budget: Budget): bigint

  population(budget: Budget): bigint {
    return this.run.population(budget)
  }

  bounds(budget: Budget): Box | null {
    return this.run.bounds(budget)
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return this.run.view(viewport, budget)
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    this.run.paint(target, viewport, budget)
  }

  snapshot(budget: Budget): Pattern {
    return this.run.snapshot(budget)
  }
}

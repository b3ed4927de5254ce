/**
 * What a job is, to front ends and to its Durable Object alike. `Job` is stored as it stands,
 * and outlives a deployment: a field may be added as optional, but none may change its name or meaning.
 */

import type { Namespace, SlotsHandle } from '../durable/calls.ts'
import type { SlicedLifecycle } from '../durable/lifecycle.ts'
import { MAX_PATTERN_BYTES, MIB } from '../life/index.ts'
import type { Presentation } from '../operations/evolve.ts'
import type { Checkpoint } from './checkpoint.ts'
import type { Pace } from './pace.ts'

/** Two checkpoints, on a finite grid, and the caller's notes. Beside a rule's table the second is a small one. */
export const MAX_JOB_BYTES = 2 * MAX_PATTERN_BYTES + MIB

/** What a job may spend, in the units of `Budget`. Fixed when it starts. */
export interface Allowance {
  readonly total: number
  /** An ordinary slice. Nothing else in the isolate is answered while one runs. */
  readonly slice: number
}

export interface Job extends SlicedLifecycle {
  readonly start: bigint
  readonly target: bigint
  /** These two describe the latest checkpoint. */
  readonly generation: bigint
  readonly population: bigint
  readonly allowance: Allowance
  readonly pace: Pace
}

export interface Order {
  readonly checkpoint: Checkpoint
  readonly population: bigint
  readonly generations: bigint
  readonly allowance: Allowance
  readonly presentation: Presentation
}

export interface Report {
  readonly job: Job
  readonly presentation: Presentation
  /** The length of the latest checkpoint's tree, with that of the rule's table. */
  readonly stateBytes: number
  /** Whether the job is running, has lost its alarm, and cannot store a new one. */
  readonly isStuck: boolean
}

/** Memory that a caller holds for a checkpoint. An object in the same isolate must not count it a second time. */
export interface Reservation {
  readonly isolate: string
  readonly bytes: number
}

/** One job's Durable Object. Undefined means that there is no such job, or no longer. Any call may be repeated. */
export interface JobHandle extends SlotsHandle {
  start(order: Order): Promise<Job>
  report(): Promise<Report | undefined>
  cancel(): Promise<Report | undefined>
  checkpointIfRoom(reserved: Reservation): Promise<Checkpoint | 'no-room' | undefined>
}

export type JobNamespace = Namespace<JobHandle>

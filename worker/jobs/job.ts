/**
 * What a job is, to the routes and to its Durable Object alike. `Job` and `Presentation` are stored as they stand,
 * and outlive a deployment: a field may be added as optional, but none may change its name or meaning.
 */

import { MAX_PATTERN_BYTES, MIB } from '../life/index.ts'
import type { Presentation } from '../operations/evolve.ts'
import type { Checkpoint } from './checkpoint.ts'
import type { Pace } from './pace.ts'

export type { Presentation }

export const JOB_STATUSES = ['running', 'done', 'failed', 'cancelled'] as const

/** Two checkpoints, on a finite grid, and the caller's notes. */
export const MAX_JOB_BYTES = 2 * MAX_PATTERN_BYTES + MIB

/** How long a job is kept once it has ended. */
export const JOB_KEPT_SECONDS = 86_400

export interface Failure {
  readonly code: 'budget-exceeded' | 'memory-exceeded' | 'internal-error'
  readonly detail: string
}

/** What a job may spend, in the units of `Budget`. Fixed when it starts. */
export interface Allowance {
  readonly total: number
  /** An ordinary slice. Nothing else in the isolate is answered while one runs. */
  readonly slice: number
}

export interface Job {
  readonly status: (typeof JOB_STATUSES)[number]
  readonly start: bigint
  readonly target: bigint
  /** These two describe the latest checkpoint. */
  readonly generation: bigint
  readonly population: bigint
  readonly allowance: Allowance
  readonly spent: number
  readonly pace: Pace
  /** How often the current slice has been begun. More than once means that the runtime cut it short. */
  readonly attempts: number
  readonly failure?: Failure
  /** Of a job that has ended: when it is deleted, in milliseconds since 1970. */
  readonly expiresAt?: number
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
  /** The length of the latest checkpoint's tree. */
  readonly stateBytes: number
}

/** One job's Durable Object. Undefined means that there is no such job, or no longer. */
export interface JobHandle {
  start(order: Order): Promise<Job>
  report(): Promise<Report | undefined>
  cancel(): Promise<Report | undefined>
  checkpoint(): Promise<Checkpoint | undefined>
}

/** As much of a Durable Object namespace as is used, so that the app needs none of Cloudflare's types. */
export interface JobNamespace {
  getByName(id: string): JobHandle
}

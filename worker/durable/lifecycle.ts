/**
 * What every kind of job has, whatever it computes. It is stored as it stands and outlives a deployment: a field may
 * be added as optional, but none may change its name or meaning.
 */

import type { Remedy } from '../life/index.ts'

export const JOB_STATUSES = ['running', 'done', 'failed', 'cancelled'] as const

/** How long a job is kept once it has ended. */
export const JOB_KEPT_SECONDS = 86_400

export interface Failure {
  readonly code: 'budget-exceeded' | 'memory-exceeded' | 'internal-error'
  readonly detail: string
  /** The front end words this. The first release stored none, and wrote its advice into `detail`. */
  readonly remedy?: Extract<Remedy, 'run-in-parts'>
}

export interface Lifecycle {
  readonly status: (typeof JOB_STATUSES)[number]
  /** The work done so far, in the units of `Budget`. */
  readonly spent: number
  readonly failure?: Failure
  /** Of a job that has ended: when it is deleted, in milliseconds since 1970. */
  readonly expiresAt?: number
}

/** Of a job that computes in its own object, a slice at a time. */
export interface SlicedLifecycle extends Lifecycle {
  /** How often the current slice has been begun. More than once means that it was cut short. */
  readonly attempts: number
  /** How often the current slice has been put off for lack of memory. */
  readonly postponements?: number
}

export const failed = <Job extends Lifecycle>(job: Job, failure: Failure): Job => ({
  ...job,
  status: 'failed',
  failure,
})

/**
 * A job's storage. The keys are part of the checkpoint's format, and stay from one release to the next:
 *
 *     job, presentation    a `Job` and a `Presentation`
 *     state, landmark      a checkpoint's header, and the length of its tree in bytes
 *     table                the same of a rule that came as a file
 *     state/0, state/1 …   the tree, in chunks
 */

import { MIB } from '../life/index.ts'
import type { Presentation } from '../operations/evolve.ts'
import type { Checkpoint, Table } from './checkpoint.ts'
import type { Job } from './job.ts'

/** A value may take 2 MB. */
const CHUNK_BYTES = MIB

interface Trees {
  readonly state: Checkpoint
  readonly landmark: Checkpoint
  readonly table: Table
}

interface StoredHeader<Key extends keyof Trees> {
  readonly header: Trees[Key]['header']
  readonly bytes: number
}

/** What is stored beside the job's record. A member that is left out stays as it is. */
export interface JobData {
  readonly presentation?: Presentation
  readonly state?: Checkpoint
  readonly landmark?: Checkpoint
}

/** Reading writes nothing, so asking after a job that never was leaves no storage behind. */
export class JobStore {
  readonly #storage: DurableObjectStorage

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage
  }

  job(): Job | undefined {
    return this.#storage.kv.get('job')
  }

  presentation(): Presentation | undefined {
    return this.#storage.kv.get('presentation')
  }

  /** How much memory `checkpoint` takes. */
  bytesOf(key: 'state' | 'landmark'): number {
    const stored = (name: keyof Trees): number => this.#storage.kv.get<{ bytes: number }>(name)?.bytes ?? 0
    return stored(key) + (key === 'state' ? stored('table') : 0)
  }

  /** The rule's table comes with the state alone. */
  checkpoint(key: 'state' | 'landmark'): Checkpoint | undefined {
    const cells = this.#read(key)
    return key === 'state' && cells?.header.hasTable ? { ...cells, table: this.#read('table') } : cells
  }

  #read<Key extends keyof Trees>(key: Key): { header: Trees[Key]['header']; tree: Uint8Array } | undefined {
    const stored = this.#storage.kv.get<StoredHeader<Key>>(key)
    if (!stored) return undefined
    const tree = new Uint8Array(stored.bytes)
    for (let index = 0, at = 0; at < tree.length; index++) {
      const chunk = this.#storage.kv.get<Uint8Array>(`${key}/${index}`)
      if (!chunk) throw new Error(`Chunk ${index} of the job's ${key} is missing`)
      tree.set(chunk, at)
      at += chunk.length
    }
    return { header: stored.header, tree }
  }

  /** All or nothing, so the job's figures always describe its checkpoint, and that is always whole. */
  save(job: Job, { presentation, state, landmark }: JobData = {}): void {
    this.#storage.transactionSync(() => {
      if (state) this.#replace('state', state)
      if (state?.table) this.#replace('table', state.table)
      if (job.status !== 'running') this.#replace('landmark', null)
      else if (landmark) this.#replace('landmark', landmark)
      if (presentation) this.#storage.kv.put('presentation', presentation)
      this.#storage.kv.put('job', job)
    })
  }

  #replace<Key extends keyof Trees>(key: Key, value: Trees[Key] | null): void {
    const { kv } = this.#storage
    let index = 0
    if (value) {
      const { header, tree } = value
      kv.put<StoredHeader<Key>>(key, { header, bytes: tree.length })
      // A view would be stored with the whole of its buffer, hence the copies.
      for (let at = 0; at < tree.length; at += CHUNK_BYTES)
        kv.put(`${key}/${index++}`, tree.slice(at, at + CHUNK_BYTES))
    } else {
      kv.delete(key)
    }
    while (kv.delete(`${key}/${index}`)) index++
  }
}

/** The entry holds no job id, since an id is all that it takes to read a job on a local server. */
export function logJobFault(fault: unknown): void {
  console.error({ event: 'fault', part: 'job', error: fault instanceof Error ? fault.stack : String(fault) })
}

/** The deployed entry. */

import { warmUp } from './http/warm-up.ts'

export { app as default } from './app.ts'
export { JobObject } from './jobs/job-object.ts'

warmUp()

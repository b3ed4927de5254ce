/** The deployed entry. */

import { app } from './app.ts'
import { serveMcp } from './http/mcp-route.ts'
import { warmUp } from './http/warm-up.ts'

export { JobObject } from './jobs/job-object.ts'

// Here and not in app.ts, so that `edgelife/app` does not bring the protocol's library with it.
app.all('/mcp', serveMcp)

warmUp()

export default app

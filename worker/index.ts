/** The deployed entry. */

import { app } from './app.ts'
import { uncompressedOnLoopback } from './http/local-encoding.ts'
import { serveMcp } from './http/mcp-route.ts'
import { warmUp } from './http/warm-up.ts'

export { JobObject } from './jobs/job-object.ts'
export { SearchObject } from './searches/search-object.ts'
export { SearchWorkerObject } from './searches/worker-object.ts'

// Here and not in app.ts, so that `edgelife/app` does not bring the protocol's library with it.
app.all('/mcp', serveMcp)

// Middleware that is added after the routes would never run.
app.fetch = uncompressedOnLoopback(app.fetch)

warmUp()

export default app

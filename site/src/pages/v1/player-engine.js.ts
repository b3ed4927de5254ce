/** The engine's Web Worker, which a player loads when it needs it. */

import { bundle } from '../../player/bundle.ts'

export const GET = (): Promise<Response> => bundle('worker/main.ts')

/** The parts of the player that an embed loads when it needs them. */

import { bundle } from '../../player/bundle.ts'

export const GET = (): Promise<Response> => bundle('extras/index.ts', 'esm')

/** The player, for other people's pages. */

import { bundle } from '../../player/bundle.ts'

export const GET = (): Promise<Response> => bundle('embed.ts')

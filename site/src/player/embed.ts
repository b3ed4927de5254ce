/** The entry for other people's pages, served as `/v1/player.js`. */

import { define } from './element.ts'

define()

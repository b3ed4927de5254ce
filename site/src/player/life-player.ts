/** The entry for the site's own pages: `<life-player>` with its extras. */

import { define } from './element.ts'
import * as extras from './extras/index.ts'
import { provideExtras } from './on-demand.ts'

export type * from './element.ts'

provideExtras(extras)
define()

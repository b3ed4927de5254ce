/** Builds the site once before the tests, so that those which start a server do not each begin a build. */

import { buildSite } from '../../scripts/build-site.ts'

export const setup = () => buildSite()

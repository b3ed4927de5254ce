/** The files of the sandbox that runs a learner's code. */

import type { APIRoute } from 'astro'
import { SANDBOX_FILES } from '../../solve/sandbox/build.ts'

export const getStaticPaths = () => Object.keys(SANDBOX_FILES).map((file) => ({ params: { file } }))

export const GET: APIRoute = async ({ params: { file = '' } }) => new Response(await SANDBOX_FILES[file]())

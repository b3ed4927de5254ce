import type { APIRoute } from 'astro'
import { ask } from '../manual/ask.ts'
import { PREVIEW } from '../shell/preview.ts'

export const GET: APIRoute = () => ask(PREVIEW.call)

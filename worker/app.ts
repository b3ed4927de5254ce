/** The API as a Hono app. It needs nothing of Cloudflare's, so it runs wherever Hono does. */

import { Hono } from 'hono'
import { cors } from 'hono/cors'
import { commonHeaders } from './http/answers/headers.ts'
import { errorAnswer, problemAnswer } from './http/answers/problem.ts'
import { API_ROOT, type AppEnv, methodsOf } from './http/route.ts'
import { ROUTES } from './http/routes/index.ts'
import { serve } from './http/serve.ts'
import { quote } from './life/index.ts'
import { closeName } from './operations/input/names.ts'

const EVERYWHERE = `${API_ROOT}/*`
const PATHS = ROUTES.map(({ path }) => path.slice(1))
const PREFLIGHT_SECONDS = 86_400

export const app = new Hono<AppEnv>()

app.use(EVERYWHERE, commonHeaders)

// Hono's `cors` is kept to preflights: elsewhere it rebuilds each response, and its body becomes a stream.
app.options(EVERYWHERE, cors({ allowMethods: ['GET', 'HEAD', 'POST', 'DELETE'], maxAge: PREFLIGHT_SECONDS }))

for (const route of ROUTES) {
  const path = API_ROOT + route.path
  const honoPath = path.replace(/\{(\w+)\}/g, ':$1')
  const methods = methodsOf(route)
  const allowed = [...methods, ...(methods.includes('GET') ? ['HEAD'] : []), 'OPTIONS'].join(', ')
  app.on(methods, honoPath, (c) => serve(route, c))
  app.all(honoPath, (c) => {
    const detail = `${path} does not take ${quote(c.req.method)}. Use ${methods.join(' or ')}.`
    const answer = problemAnswer(c, 'method-not-allowed', detail)
    answer.headers.set('Allow', allowed)
    return answer
  })
}

app.notFound((c) => {
  const nearest = closeName(c.req.path.replace(/^(?:\/api)?(?:\/v\d+)?\//, ''), PATHS)
  const advice = `${nearest ? `Did you mean ${API_ROOT}/${nearest}? ` : ''}${API_ROOT}/openapi.json lists them all.`
  return problemAnswer(c, 'not-found', `There is no route ${quote(c.req.path)}. ${advice}`)
})

app.onError(errorAnswer)

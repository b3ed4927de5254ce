/** The API, called while the site is built, so that pages show what it really answers. */

import { app } from 'edgelife/app'

/** @throws if the answer is an error, which fails the build. */
export async function ask(path: string): Promise<Response> {
  const answer = await app.request(path)
  if (!answer.ok) throw new Error(`${path} answered ${answer.status}: ${await answer.text()}`)
  return answer
}

export const askJson = async <Answer>(path: string): Promise<Answer> => (await ask(path)).json() as Promise<Answer>

/** Keeping a JSON answer small enough for a model's context. */

/** Some ten thousand tokens. */
export const MAX_TEXT_BYTES = 24 * 1024

/** Room for the note on what was left out. */
const NOTE_BYTES = 512

const sizeOf = (value: unknown): number => JSON.stringify(value).length

/** Half of a list of objects is still true. Half of a board would be another board. */
const isList = (value: unknown): value is object[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'object' && !Array.isArray(item))

function firstThatFit(items: readonly object[], room: number): object[] {
  let size = 0
  const count = items.findIndex((item) => {
    size += sizeOf(item) + 1
    return size > room
  })
  return items.slice(0, count < 0 ? items.length : count)
}

/**
 * The operations keep cells within the limit themselves, but not lists such as a census. Here the largest members are
 * cut short or left out, and `omitted` says so.
 */
export function fitted(json: string, limit: number): string {
  if (json.length <= limit) return json.trimEnd()
  const answer: Record<string, unknown> = JSON.parse(json)
  const sizes = Object.entries(answer).map(([name, value]) => ({ name, size: sizeOf(value) }))
  const omitted: Record<string, string> = {}
  let excess = json.length + NOTE_BYTES - limit
  for (const { name, size } of sizes.sort((a, b) => b.size - a.size)) {
    if (excess <= 0) break
    const value = answer[name]
    if (isList(value)) {
      // A list keeps some items even when another member has to give way for them.
      const kept = firstThatFit(value, Math.max(size - excess, limit / 4))
      if (kept.length < value.length)
        omitted[name] = `Only the first ${kept.length} of ${value.length} fit. Ask for less.`
      answer[name] = kept
      excess -= size - sizeOf(kept)
    } else {
      omitted[name] = 'It is too large. Ask for less.'
      delete answer[name]
      excess -= size
    }
  }
  return JSON.stringify({ ...answer, omitted })
}

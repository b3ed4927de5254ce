import type { ProblemCode } from '../../../worker/api-types.ts'

/** When each error comes, and what to do. The type check fails until a new code has its entry. */
export const ERROR_ADVICE: Record<ProblemCode, string> = {
  'invalid-request':
    'A field is missing, unknown, out of range or at odds with another, or the body cannot be read. ' +
    'For an unknown field, `detail` names the nearest known one.',
  'invalid-pattern':
    'The text is in no format that is read, its meaning is unclear, or a cell is in a state that the rule lacks. ' +
    'If a good file is refused, check that it was sent with `--data-binary`: `curl -d` drops line breaks.',
  'invalid-rule':
    'The rule cannot be read. Write birth and survival counts, such as `B3/S23`, or a known name. For a rule file, `detail` gives the line.',
  unauthorized: "Jobs and searches need the operator's token. Send it as `Authorization: Bearer TOKEN`.",
  'unknown-pattern': '`pattern` looks like a name, and the library has no such entry. `/v1/patterns?q=` searches it.',
  'not-found': 'There is nothing at this path. For a route, `detail` names the nearest one.',
  'method-not-allowed': 'The route exists, but takes other methods. The `Allow` header lists them.',
  'job-unfinished':
    'The job is still running, was cancelled, or could not go on. `partial=true` gives the generation that it reached.',
  'too-large': 'The input is past one of the limits. A large regular pattern is far smaller in the macrocell format.',
  'unsupported-rule':
    'The rule or the grid is a real one, of a family that is not run here. ' +
    'For a table, send its `.rule` file as `ruleFile`. Where empty space comes alive, set `edges` to `dead` or `wrap`.',
  'output-too-large':
    'The cells were computed, but do not fit in an answer. ' +
    'Ask for another format, for a `window`, or for the figures alone with `format=none`.',
  'budget-exceeded':
    'The request needs more work than one request may do, and would stop at the same place again. ' +
    'Ask for fewer generations, or set `partial=true` and go on from `next`.',
  'memory-exceeded':
    'The pattern has more distinct detail than the memory holds. Ask for fewer generations, or use a finite grid.',
  'rate-limited': 'Your address has made too many requests. Wait for the seconds in `Retry-After`, then try again.',
  'internal-error': "The fault is the server's, not the request's. Its log has the cause.",
  busy: 'The server has no room for this request just now. Wait for the seconds in `Retry-After`, then try again.',
}

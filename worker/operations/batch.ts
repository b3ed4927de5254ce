/** Many requests in one. */

import * as z from 'zod'
import { byteLengthOf } from '../formats/chunks.ts'
import {
  type Budget,
  BudgetExceededError,
  CONWAY,
  EdgelifeError,
  InvalidRequestError,
  MIB,
  OutputTooLargeError,
  Pattern,
  type Universe,
  UnknownPatternError,
} from '../life/index.ts'
import { PATTERNS } from '../patterns/index.ts'
import { analyzeOperation } from './analyze.ts'
import { type Answer, jsonAnswer } from './answer.ts'
import { AnswerList } from './answer-list.ts'
import { censusOperation } from './census.ts'
import { checkOperation } from './check.ts'
import { evolveOperation } from './evolve.ts'
import { exercisesOperation } from './exercises.ts'
import { framesOperation } from './frames/frames.ts'
import { WORK_PER_RULE } from './input/parts.ts'
import type { ArgumentList, Arguments, Context, Operation } from './operation.ts'
import { getPatternOperation, listPatternsOperation } from './patterns.ts'
import { Refusal, refusalOf } from './refusal.ts'
import { choiceField, integersField } from './schemas/fields.ts'
import type { IntegerStyle } from './schemas/integer.ts'

export const MAX_REQUESTS = 10_000

/** Those that answer with JSON, and at once. */
const OPERATIONS: readonly Operation[] = [
  evolveOperation,
  framesOperation,
  analyzeOperation,
  checkOperation,
  exercisesOperation,
  listPatternsOperation,
  getPatternOperation,
  censusOperation,
]

/** What a request takes beyond the work that it counts itself: its fields, its objects and its figures. */
const WORK_PER_REQUEST = 60_000
const WORK_PER_ANSWER_BYTE = 4
/** For an error's stack, and for a rule that was read before it. */
const WORK_PER_REFUSAL = 200_000
/** For comparing an unknown name with one of the library's. */
const WORK_PER_NAME = 6000

/** A request that has this much of the batch's budget, or of its room, has had about as much as it would alone. */
const NEARLY_ALL = 0.9
/** Analysis, frames and partial runs stop early without a refusal. They have then spent more than this part. */
const MOSTLY_SPENT = 0.75

/** For the brackets around the answers. */
const FRAME_BYTES = 32
/** With less room than this left, no request is begun. */
const LEAST_ROOM_BYTES = 8192
/** A tree past this size and a list of requests past it are not held together: a run can multiply the tree. */
const LARGE_BYTES = MIB

const Style = z.object({ integers: integersField })

const Heading = z.object({
  operation: choiceField(OPERATIONS.map(({ name }) => name)).describe('The other members are its fields.'),
  ...Style.shape,
})

const BY_NAME = new Map(
  OPERATIONS.map((operation) => [
    operation.name,
    { operation, fields: ['operation', ...Object.keys(operation.fields.shape)] },
  ]),
)

const LIST = { most: MAX_REQUESTS, example: '[{"operation": "evolve", "pattern": "glider"}]', inherited: 'integers' }

const Fields = z.object({
  requests: z.array(z.looseObject({ operation: Heading.shape.operation })).max(MAX_REQUESTS),
  integers: integersField.describe('For each request that does not set it.'),
})

const BatchRefusal = Refusal.loose().meta({
  id: 'Refusal',
  description: 'A request that was refused. Over HTTP it is a whole problem document, with its `status`.',
})

const Answers = z
  .object({
    answers: z
      .array(z.union([...OPERATIONS.flatMap(({ answer }) => (typeof answer === 'string' ? [] : answer)), BatchRefusal]))
      .describe('In the order of the requests. If there are fewer, send the remaining requests again.'),
  })
  .meta({ id: 'Answers' })

/** The universe that an operation's input holds, or that its output is. */
function universeIn(value: unknown): Universe | undefined {
  const { universe = value } = value as { universe?: unknown }
  return (universe as Partial<Universe>).pattern instanceof Pattern ? (universe as Universe) : undefined
}

interface Outcome {
  readonly answer: Answer
  readonly error?: EdgelifeError
}

/** Answers the requests one at a time. */
class Requests {
  /** Whether the list has been freed, to make room for the latest request. */
  isReleased = false
  readonly #list: ArgumentList
  readonly #integers: IntegerStyle

  constructor(list: ArgumentList, integers: IntegerStyle) {
    this.#list = list
    this.#integers = integers
  }

  answer(index: number, context: Context): Outcome {
    const { budget, describeRefusal = refusalOf } = context
    let integers = this.#integers
    try {
      budget.record(WORK_PER_REQUEST)
      const given = this.#list.at(index)
      const heading = given.parse(Heading)
      integers = heading.integers ?? integers
      const { operation, fields } = BY_NAME.get(heading.operation) as { operation: Operation; fields: string[] }
      given.requireKnown(fields)
      const input = this.#makeRoomFor(operation.read(given, context))
      // A single request does not count this, since it is done once.
      const rule = universeIn(input)?.rule
      if (rule ? rule !== CONWAY : given.has('rule')) budget.record(WORK_PER_RULE)
      return { answer: operation.write(this.#makeRoomFor(operation.run(input, context)), input, context) }
    } catch (error) {
      if (!(error instanceof EdgelifeError)) throw error
      budget.record(WORK_PER_REFUSAL + (error instanceof UnknownPatternError ? PATTERNS.length * WORK_PER_NAME : 0))
      return { answer: jsonAnswer(describeRefusal(error, integers)), error }
    }
  }

  #makeRoomFor<Value>(value: Value): Value {
    const treeBytes = universeIn(value)?.pattern.words.byteLength ?? 0
    if (!this.isReleased && this.#list.bytes > LARGE_BYTES && treeBytes > LARGE_BYTES) {
      this.#list.release()
      this.isReleased = true
    }
    return value
  }
}

/** Whether a request may have been cut short only because those before it had spent the budget. */
function wasStarved({ error }: Outcome, share: Budget, whole: Budget): boolean {
  if (share.limit >= whole.limit * NEARLY_ALL) return false
  return error instanceof BudgetExceededError || share.spent > share.limit * MOSTLY_SPENT
}

function answerAll(given: Arguments, context: Context): Uint8Array[] {
  const { budget, limits, describeRefusal } = context
  const { integers = 'auto' } = given.parse(Style)
  if (!given.has('requests')) {
    throw new InvalidRequestError(`requests is missing. Give a list such as ${LIST.example}.`, 'requests')
  }
  const list = given.list('requests', LIST, context)
  const requests = new Requests(list, integers)
  const answers = new AnswerList()
  for (let i = 0; i < list.length && !requests.isReleased; i++) {
    const room = limits.maxAnswerBytes - FRAME_BYTES - answers.byteLength
    if (i > 0 && (room < LEAST_ROOM_BYTES || budget.remaining === 0)) break
    const share = budget.share(budget.remaining)
    const outcome = requests.answer(i, {
      budget: share,
      limits: { maxBodyBytes: limits.maxBodyBytes, maxAnswerBytes: room },
      describeRefusal,
    })
    const bytes = byteLengthOf(outcome.answer.chunks)
    const wasCramped = outcome.error instanceof OutputTooLargeError && room < limits.maxAnswerBytes * NEARLY_ALL
    // Such a request is left for the caller's next batch, where it comes first.
    if (i > 0 && (bytes > room || wasCramped || wasStarved(outcome, share, budget))) break
    budget.record(bytes * WORK_PER_ANSWER_BYTE)
    answers.add(outcome.answer.chunks)
  }
  return answers.finish()
}

/** It answers each request as soon as it has read it, since thousands of inputs would not fit in memory at once. */
export const batchOperation: Operation<Uint8Array[], Uint8Array[]> = {
  name: 'batch',
  summary: 'Many requests in one',
  description:
    `Up to ${MAX_REQUESTS} requests, answered in order. A refused request has its problem in its place. They share ` +
    'one work budget and one output limit, so there may be fewer answers than requests, but at least one.',
  fields: Fields,
  answer: Answers,
  read: answerAll,
  run: (answers) => answers,
  write: (answers) => jsonAnswer({}, { answers }),
}

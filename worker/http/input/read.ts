/** From a request to an operation's input. */

import * as z from 'zod'
import type { Budget } from '../../life/index.ts'
import type { Context, Operation } from '../../operations/index.ts'
import { integersField } from '../../operations/schemas/fields.ts'
import { describeRefusal } from '../answers/problem.ts'
import { type Limits, limitsIn } from '../bindings.ts'
import type { RouteContext } from '../route.ts'
import { RequestArguments } from './arguments.ts'
import { FieldNames, type Fields } from './fields.ts'
import { readMetered } from './metered.ts'
import { withFields } from './request.ts'

const Style = z.object({ integers: integersField })

/** Advice on fields that callers will expect, but that a route does not take. */
export type FieldAdvice = Readonly<Record<string, string>>

export interface ReadInput<Input> {
  readonly input: Input
  /** What is left of the request's one budget after reading. */
  readonly budget: Budget
  readonly limits: Limits
}

export function readFields<Input>(
  c: RouteContext,
  operation: Operation<Input>,
  fields: Fields,
  context: Context,
): Input {
  const given = new RequestArguments(fields)
  c.set('integers', given.parse(Style).integers)
  return operation.read(given, { ...context, describeRefusal: (error, style) => describeRefusal(c, error, style) })
}

/** Reads an operation's input from the query, a JSON object, a form or a file. The body is freed by the time it returns. */
export function inputReader<Input>(
  operation: Operation<Input>,
  advice?: FieldAdvice,
): (c: RouteContext) => Promise<ReadInput<Input>> {
  const names = new FieldNames(Object.keys(operation.fields.shape), advice)
  return (c) => {
    const limits = limitsIn(c.env)
    return readMetered(c, limits.workBudget, (request, budget) =>
      withFields(request, names, limits.maxBodyBytes, budget, (fields) => ({
        input: readFields(c, operation, fields, { budget, limits }),
        budget,
        limits,
      })),
    )
  }
}

/** Refusals of a field that holds a list of objects, in the same words for every front end. */

import { InvalidRequestError, TooLargeError } from '../../life/index.ts'
import type { ListOptions } from '../operation.ts'

/** @param shown The value, as a message shows it. */
export const notAList = (name: string, shown: string, { example }: ListOptions): InvalidRequestError =>
  new InvalidRequestError(`${name} is ${shown}, but it must be a list of objects, such as ${example}.`, name)

export const notAnObject = (name: string, shown: string, { example }: ListOptions): InvalidRequestError =>
  new InvalidRequestError(`The item is ${shown}, but each of ${name} must be an object, as in ${example}.`, name)

export const tooManyItems = (name: string, { most }: ListOptions): TooLargeError =>
  new TooLargeError(`${name} has more than the limit of ${most} items. Give fewer at a time.`, most)

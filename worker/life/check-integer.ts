import { InvalidRequestError, show } from './errors.ts'

/** A caller's number or bigint, as a bigint. @param name The argument's name, for errors. */
export function checkInteger(value: unknown, name: string): bigint {
  if (typeof value === 'bigint') return value
  if (typeof value === 'number' && Number.isSafeInteger(value)) return BigInt(value)
  const cure = Number.isInteger(value)
    ? 'A number that big is not exact: pass a bigint, such as 10n ** 18n.'
    : 'Pass a whole number or a bigint.'
  throw new InvalidRequestError(`${name} is ${show(value)}. ${cure}`, name)
}

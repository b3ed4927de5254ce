/** The API and the library word their errors for programmers. These are the same errors for a visitor. */

import { ApiError } from '../player/api.ts'

const BY_CODE: Record<string, string> = {
  'budget-exceeded': 'That takes more work than one go allows. Try an earlier generation or a smaller pattern.',
  'memory-exceeded': 'The pattern has outgrown the memory. Try an earlier generation or a smaller pattern.',
  'output-too-large': 'There are too many cells for that. Download the macrocell, or select a smaller part.',
  unauthorized: 'This server runs no jobs for visitors. Run it in this browser instead.',
  'rate-limited': 'The server is busy. Try again in a moment.',
  busy: 'The server is busy. Try again in a moment.',
}

/** Sentences that advise on a request. */
const API_ADVICE = /(?<=^|\. )(?:(?!\. ).)*(?:partial=|format=|curl|\/v1\/|as the body|ruleFile)(?:(?!\. ).)*(?:\. |$)/g

export function wordsFor(error: Error): string {
  if (!(error instanceof ApiError)) return error.message
  if (error.code === 'budget-exceeded' && error.status) {
    return 'That takes more work than the server does in one go. Set the engine to this browser.'
  }
  if (error.code in BY_CODE) return BY_CODE[error.code]
  if ((error.status ?? 0) >= 500) return 'The server has a fault. Try again, or set the engine to this browser.'
  const message = error.message
    .replace(API_ADVICE, '')
    .replace(/(s)et edges to dead or wrap/gi, (_, s) => `${s}et Edges to Dead or Wrap`)
    .replace(/(s)et edges to infinite/gi, (_, s) => `${s}et Edges to None`)
    .replace('send the cells', 'paste the cells')
    .trim()
  if (error.code.endsWith('-rule') && error.message.includes('ruleFile')) {
    return `${message} If you have its .rule file, open that or drop it here.`.trim()
  }
  return message || 'That could not be done.'
}

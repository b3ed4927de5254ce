/** The checker: it compares a learner's output with the right one, and finds the mistakes that explain it. */

export type { Case } from './attempt.ts'
export { inCase, MAX_CASE_CELLS, MAX_CASES, tooManyCells } from './case-list.ts'
export type { Cause } from './causes.ts'
export { type Difference, MAX_DIFFERENCES, REASONS, type Reason } from './differences.ts'
export { type FlatBoard, fitsCheck, MAX_CHECK_CELLS, tooLargeToCheck } from './flat-board.ts'
export { CAUSE_IDS, type CauseId } from './mistakes/index.ts'
export { besideOther, readPrintedBoard } from './printed-board.ts'
export { judge, type Submission, type Verdict } from './verdict.ts'

export { budgetExceededAt, evolve, evolveWithinBudget, withRun } from './evolve.ts'
export type { Run } from './run.ts'
export { startRun } from './start.ts'

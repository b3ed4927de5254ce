export { budgetExceededAt, evolve, evolveWithinBudget, startRun, withRun } from './evolve.ts'
export type { Run } from './run.ts'

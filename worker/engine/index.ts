export { budgetExceededAt, evolve, evolveWithinBudget, withRun } from './evolve.ts'
export type { Run } from './run.ts'
export { startRun } from './start.ts'
export { MOST_SOUP_STEPS, SoupRun } from './tiles/soup-run.ts'

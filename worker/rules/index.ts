/** Rules and grids as text. */

export { coloursOf, hasOwnColours } from './colours.ts'
export { formatGrid, parseGrid } from './grid-notation.ts'
export { parseRule, type RuleOptions } from './notation.ts'
export { requireRunnable } from './refusals.ts'
export { historyRuleOf } from './tables/built-in.ts'
export { MAX_RULE_FILE_LENGTH, parseRuleFile } from './tables/rule-file.ts'

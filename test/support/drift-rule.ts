/** A .rule file with three states and its own colours. Each state moves one cell to the right. */
export const DRIFT = `@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
${[...'abcde'].map((name) => `var ${name}={0,1,2}`).join('\n')}
a,b,c,d,e,e
@COLORS
0 0 0 40
1 255 0 0
2 255 255 255
`

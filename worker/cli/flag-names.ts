/** `soupSize` is "soup size". */
export const wordsOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)

/** `soupSize` is `--soup-size`. */
export const flagOf = (field: string): string => `--${wordsOf(field).replaceAll(' ', '-')}`

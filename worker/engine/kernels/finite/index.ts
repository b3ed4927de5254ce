/** The exports that the dense and the sparse engine share. */

export { EXTENT } from './extent'
export { SEAMS } from './seams'

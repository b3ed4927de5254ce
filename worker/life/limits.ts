/** Limits of the model itself. Those on requests and answers belong to the routes. */

export const MIB = 2 ** 20

/** The most generations that one call advances. */
export const MAX_GENERATIONS = 2n ** 256n

/** The greatest size of an input's coordinates and of the generation that it carries. */
export const MAX_INPUT_INTEGER = 2n ** 511n

export const MAX_GRID_SIDE = 16_384
export const MAX_GRID_CELLS = 2 ** 26

/**
 * The most that one pattern's tree may take: 32 bytes for each distinct leaf, 16 for each distinct branch.
 * A soup that fills the largest finite grid takes 9.4 MiB.
 */
export const MAX_PATTERN_BYTES = 10 * MIB

/** The most that a pattern may take together with those that it was made from by a run, a window, a move or a zoom. */
export const MAX_RETAINED_BYTES = 20 * MIB

/** The most WebAssembly memory that all engines together may take. */
export const MAX_ENGINE_BYTES = 72 * MIB

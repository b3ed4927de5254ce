/**
 * The work of searching a hash table. The hash functions are fixed, so that counted work is the same on every run.
 * That also lets a caller choose keys that collide, so every table counts the slots that it steps over.
 */

/** Up to so many steps are part of what the table's user pays for each node. */
export const FREE_PROBES = 8

/** A step may read a node from anywhere in a large tree, and so miss the processor's cache. */
export const WORK_PER_PROBE = 14

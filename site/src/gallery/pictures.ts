import type { NamedPattern } from 'edgelife'

/** In pixels: about twice what a card shows, for dense screens. */
export const PICTURE_SIZE = 360

/** A pattern's files in /pictures/: a still, and an animation of a classic, or a pattern of another rule, that moves. */
export const filesOf = ({ name, kind, classic, rule }: NamedPattern): { still: string; moving?: string } => ({
  still: `${name}.svg`,
  ...((classic || rule) && kind !== 'still-life' && { moving: `${name}.gif` }),
})

/** Wolfram's rules start from one cell, so their stills show the rows that grow from it. */
export const startOf = ({ rule = '' }: NamedPattern, file: string): number =>
  /^W\d/.test(rule) && file.endsWith('.svg') ? 31 : 0

import type { NamedPattern } from 'edgelife'

/** In pixels: about twice what a card shows, for dense screens. */
export const PICTURE_SIZE = 360

/** A pattern's files in /pictures/: a still, and an animation of a classic that moves. */
export const filesOf = ({ name, kind, classic }: NamedPattern): { still: string; moving?: string } => ({
  still: `${name}.svg`,
  ...(classic && kind !== 'still-life' && { moving: `${name}.gif` }),
})

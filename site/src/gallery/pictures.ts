import type { NamedPattern } from 'edgelife'

/** In pixels: about twice what a card shows, for dense screens. */
export const PICTURE_SIZE = 360

/** A pattern's files in /pictures/: a still, and an animation if anything moves. */
export const filesOf = ({ name, kind }: NamedPattern): { still: string; moving?: string } => ({
  still: `${name}.svg`,
  ...(kind !== 'still-life' && { moving: `${name}.gif` }),
})

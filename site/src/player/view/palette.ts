/** What is painted is a byte for each cell, and a palette gives each byte its colour. 0 is never painted. */

import type { Colouring } from '../attributes.ts'

export interface Colours {
  readonly alive: string
  readonly dead: string
  readonly grid: string
  readonly accent: string
}

export interface Palette {
  /** 256 pixels, as ImageData holds them. */
  readonly rgba: Uint32Array
  readonly css: readonly string[]
}

/** Byte 1 is a live cell that has not changed lately. By age, a new cell is NEWEST and counts down to 1. */
export const NEWEST = 24
export const [BORN, DIED] = [2, 3]

/** The browser does the mixing, since it alone can read every CSS colour. */
export function makePalette({ alive, accent }: Colours, colouring: Colouring): Palette {
  const context = Object.assign(document.createElement('canvas'), { width: 256, height: 1 }).getContext('2d')
  if (!context) return { rgba: new Uint32Array(256), css: [] }
  const put = (byte: number, colour: string, opacity = 1): void => {
    Object.assign(context, { fillStyle: colour, globalAlpha: opacity }).fillRect(byte, 0, 1, 1)
  }
  put(1, alive)
  if (colouring === 'change') {
    put(BORN, accent)
    put(DIED, alive, 0.25)
  }
  for (let byte = 2; colouring === 'age' && byte <= NEWEST; byte++) {
    put(byte, alive)
    put(byte, accent, (byte / NEWEST) ** 2)
  }
  const { data } = context.getImageData(0, 0, 256, 1)
  const cssOf = (byte: number) => `rgb(${data.subarray(byte * 4, byte * 4 + 3).join(' ')}/${data[byte * 4 + 3] / 255})`
  return { rgba: new Uint32Array(data.buffer), css: Array.from({ length: 256 }, (_, byte) => cssOf(byte)) }
}

/** What is painted is a byte for each cell, and a palette gives each byte its colour. 0 is never painted. */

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

/** A coat of colour on one byte. */
export type Coat = readonly [byte: number, colour: string | null, opacity?: number]

/** The browser does the mixing, since it alone can read every CSS colour. */
export function makePalette(coats: readonly Coat[]): Palette {
  const context = Object.assign(document.createElement('canvas'), { width: 256, height: 1 }).getContext('2d')
  if (!context) return { rgba: new Uint32Array(256), css: [] }
  for (const [byte, fillStyle, globalAlpha = 1] of coats) {
    if (byte) Object.assign(context, { fillStyle, globalAlpha }).fillRect(byte, 0, 1, 1)
  }
  const { data } = context.getImageData(0, 0, 256, 1)
  const cssOf = (byte: number) => `rgb(${data.subarray(byte * 4, byte * 4 + 3).join(' ')}/${data[byte * 4 + 3] / 255})`
  return { rgba: new Uint32Array(data.buffer), css: Array.from({ length: 256 }, (_, byte) => cssOf(byte)) }
}

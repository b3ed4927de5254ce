/** Coordinates and generations pass 2^53, so they are bigints until they become pixels. */

export type Integer = number | bigint | string

export interface Cell {
  readonly x: bigint
  readonly y: bigint
}

export interface Box extends Cell {
  readonly width: bigint
  readonly height: bigint
}

/** Past the API's largest generation, 2^256, yet small enough that typing cannot hang the page. */
const MAX_EXPONENT = 600

/** Reads a whole number as the API does: `1000`, `1,000`, `1e18`, `2.5e3`, `10^18` or `2^64`. */
export function parseInteger(text: string): bigint | undefined {
  const plain = text.replace(/[\s,_]/g, '')
  if (/^-?\d+$/.test(plain)) return BigInt(plain)
  const [, base, power] = /^(\d{1,9})\^(\d+)$/.exec(plain) ?? []
  if (base) return Number(power) > MAX_EXPONENT ? undefined : BigInt(base) ** BigInt(power)
  const [, whole, fraction = '', exponent] = /^(\d+)(?:\.(\d+))?e\+?(\d+)$/i.exec(plain) ?? []
  const zeros = Number(exponent) - fraction.length
  return zeros >= 0 && zeros <= MAX_EXPONENT ? BigInt(whole + fraction) * 10n ** BigInt(zeros) : undefined
}

export function parseBox(text: string): Box | undefined {
  const [x, y, width = 0n, height = 0n, extra] = text.split(',').map(parseInteger)
  const isBox = x !== undefined && y !== undefined && width > 0n && height > 0n && extra === undefined
  return isBox ? { x, y, width, height } : undefined
}

export const toBox = ({ x, y, width, height }: Record<keyof Box, Integer>): Box => ({
  x: BigInt(x),
  y: BigInt(y),
  width: BigInt(width),
  height: BigInt(height),
})

export const boxText = ({ x, y, width, height }: Box): string => [x, y, width, height].join()

export const grow = ({ x, y, width, height }: Box, by: bigint): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2n * by,
  height: height + 2n * by,
})

export const contains = (outer: Box, { x, y, width = 1n, height = 1n }: Cell & Partial<Box>): boolean =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height

/** Null if they have no cell in common. */
export function intersect(a: Box, b: Box): Box | null {
  const least = (p: bigint, q: bigint): bigint => (p < q ? p : q)
  const [x, y] = [-least(-a.x, -b.x), -least(-a.y, -b.y)]
  const [width, height] = [least(a.x + a.width, b.x + b.width) - x, least(a.y + a.height, b.y + b.height) - y]
  return width > 0n && height > 0n ? { x, y, width, height } : null
}

/** The least box around `box` whose edges are multiples of `scale`, which is a power of two. */
export function align(box: Box, scale: bigint): Box {
  const [x, y] = [box.x & -scale, box.y & -scale]
  const up = (value: bigint): bigint => (value + scale - 1n) & -scale
  return { x, y, width: up(box.x + box.width) - x, height: up(box.y + box.height) - y }
}

interface Sides {
  readonly width?: number
  readonly height?: number
}

/** No cell ever lies outside this. */
const PLANE = grow({ x: 0n, y: 0n, width: 0n, height: 0n }, 2n ** 600n)

/** Where a grid has cells. Along an infinite side, that is as far as `within` goes. */
export const extentOf = ({ width, height }: Sides = {}, within = PLANE): Box => ({
  ...within,
  ...(width && { x: 0n, width: BigInt(width) }),
  ...(height && { y: 0n, height: BigInt(height) }),
})

/** Undefined unless the grid is finite both ways. */
export const gridBox = (grid?: Sides): Box | undefined => (grid?.width && grid.height ? extentOf(grid) : undefined)

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value))

export const grouped = (value: Integer): string => BigInt(value).toLocaleString('en')

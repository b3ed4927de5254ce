/** The caller's way out for the live cells' extent: the least x and y, then the greatest, from the ring's corner. */
export const EXTENT: usize = memory.data(16, 16)

export class Extent {
  /** With no cells, the least x stays above the greatest. */
  @inline
  static clear(): void {
    v128.store(EXTENT, i32x4(i32.MAX_VALUE, i32.MAX_VALUE, 0, 0))
  }

  @inline
  static include(left: i32, top: i32, right: i32, bottom: i32): void {
    store<i32>(EXTENT, min(load<i32>(EXTENT), left))
    store<i32>(EXTENT + 4, min(load<i32>(EXTENT + 4), top))
    store<i32>(EXTENT + 8, max(load<i32>(EXTENT + 8), right))
    store<i32>(EXTENT + 12, max(load<i32>(EXTENT + 12), bottom))
  }
}

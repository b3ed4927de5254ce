/**
 * A rectangle of cells in one vector: its left and top, then minus its right and bottom, which lie just past it. With
 * those signs, the box around two boxes is the least of each lane, and their overlap is the greatest.
 */
export class Box {
  @inline
  static of(left: i32, top: i32, right: i32, bottom: i32): v128 {
    return i32x4(left, top, -right, -bottom)
  }

  /** The empty box that adds nothing to another. */
  @inline
  static none(): v128 {
    return i32x4.splat(i32.MAX_VALUE)
  }

  @inline
  static left(box: v128): i32 {
    return i32x4.extract_lane(box, 0)
  }

  @inline
  static top(box: v128): i32 {
    return i32x4.extract_lane(box, 1)
  }

  @inline
  static right(box: v128): i32 {
    return -i32x4.extract_lane(box, 2)
  }

  @inline
  static bottom(box: v128): i32 {
    return -i32x4.extract_lane(box, 3)
  }

  @inline
  static width(box: v128): i32 {
    return Box.right(box) - Box.left(box)
  }

  @inline
  static height(box: v128): i32 {
    return Box.bottom(box) - Box.top(box)
  }

  @inline
  static isEmpty(box: v128): bool {
    return Box.left(box) >= Box.right(box) || Box.top(box) >= Box.bottom(box)
  }

  @inline
  static around(a: v128, b: v128): v128 {
    return i32x4.min_s(a, b)
  }

  @inline
  static overlap(a: v128, b: v128): v128 {
    return i32x4.max_s(a, b)
  }

  @inline
  static grown(box: v128, margin: i32): v128 {
    return i32x4.sub(box, i32x4.splat(margin))
  }

  @inline
  static moved(box: v128, dx: i32, dy: i32): v128 {
    return i32x4.add(box, i32x4(dx, dy, -dx, -dy))
  }

  /** Widened to whole vectors of 16 cells. */
  @inline
  static aligned(box: v128): v128 {
    return v128.and(box, i32x4(~15, -1, ~15, -1))
  }
}

/**
 * How a finite grid's edges are joined, for both engines that run one.
 *
 * The grid is padded with a ring of ghost cells, so places count from the ring's corner. A seam is a
 * straight line of cells on an edge, and the straight line of ghost cells that show them.
 */

/** A line's fields, by offset: its first cell, and the step to the next. */
const X: usize = 0
const Y: usize = 4
const STEP_X: usize = 8
const STEP_Y: usize = 12

/** A seam's fields, by offset: two lines and their length. */
export const CELLS: u32 = 0
export const GHOSTS: u32 = 16
const LENGTH: usize = 32
export const SEAM_BYTES: u32 = 36

/** Each corner is a seam, and each side is one, or two if a shift breaks it. The caller writes them here. */
export const SEAMS: u32 = <u32>memory.data(12 * 36, 16)

export class Seam {
  @inline
  static length(seam: u32): i32 {
    return load<i32>(seam, LENGTH)
  }
}

export class Line {
  @inline
  static x(line: u32, i: i32): i32 {
    return load<i32>(line, X) + i * load<i32>(line, STEP_X)
  }

  @inline
  static y(line: u32, i: i32): i32 {
    return load<i32>(line, Y) + i * load<i32>(line, STEP_Y)
  }

  /** How many steps along the line a place lies; negative if it is not on it. */
  @inline
  static indexOf(line: u32, x: i32, y: i32): i32 {
    const i = (x - load<i32>(line, X)) * load<i32>(line, STEP_X) + (y - load<i32>(line, Y)) * load<i32>(line, STEP_Y)
    return Line.x(line, i) === x && Line.y(line, i) === y ? i : -1
  }
}

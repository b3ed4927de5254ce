/** What Generations and Larger than Life share: a cell that does not live on passes through the later states. */
export class Decay {
  /** How many states the rule has. */
  static states: i32 = 0

  /** All ones where a cell is in state 1, the only one that counts as a neighbour. */
  @inline
  static isAlive(cells: v128): v128 {
    return i8x16.eq(cells, i8x16.splat(1))
  }

  /**
   * The next states of 16 cells. `lives` is all ones where the neighbours would give a cell state 1, which they can do
   * only to states 0 and 1. `states` is the count of states in each byte, where 256 is 0.
   */
  @inline
  static next(cells: v128, lives: v128, states: v128): v128 {
    const one = i8x16.splat(1)
    const atMostOne = i8x16.min_u(cells, one)
    const older = i8x16.add(cells, atMostOne)
    const aged = v128.andnot(older, i8x16.eq(older, states))
    return v128.bitselect(one, aged, v128.and(lives, i8x16.eq(cells, atMostOne)))
  }
}

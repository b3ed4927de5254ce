/** Kept in memory because V8 rebuilds a vector literal at each use, where a loaded one stays in a register. */
const ONES: usize = memory.data<u8>([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], 16)

/** What Generations and Larger than Life share: a cell that does not live on passes through the later states. */
export class Decay {
  /** How many states the rule has. */
  static states: i32 = 0

  /** In each byte state 1, the only one that counts as a neighbour. */
  @inline
  static one(): v128 {
    return v128.load(ONES)
  }

  /** In each byte the count of states, where 256 is 0. */
  @inline
  static count(): v128 {
    return i8x16.splat(<i8>Decay.states)
  }

  /**
   * The next states of 16 cells. `lives` is all ones where the neighbours would give a cell state 1, which they can do
   * only to states 0 and 1. The last two are what `one` and `count` give, fetched outside the caller's loop.
   */
  @inline
  static next(cells: v128, lives: v128, one: v128, states: v128): v128 {
    const atMostOne = i8x16.min_u(cells, one)
    const older = i8x16.add(cells, atMostOne)
    const aged = v128.andnot(older, i8x16.eq(older, states))
    return v128.bitselect(one, aged, v128.and(lives, i8x16.eq(cells, atMostOne)))
  }
}

/**
 * The rule, applied to 128 cells at once.
 *
 * A vector holds one bit for each of 128 cells. A count is held as several vectors, one for each
 * binary digit (ones, twos, fours), so adding counts is the logic of a hardware adder, done with
 * AND and XOR on every cell side by side.
 *
 * Methods that take `kind` are always inlined with a constant, so the choice costs nothing.
 */

export const CONWAY: i32 = 0
export const TOTALISTIC: i32 = 1
export const TABLE: i32 = 2
/** No rule's `kind`, but a shorter way to run a totalistic rule that has `Rule.ignoresEights`. */
export const MODULO_EIGHT: i32 = 3

/** Which row of a pair is being stepped; see `Rule.byCount`. */
export const UPPER: bool = true
export const LOWER: bool = false

/** The caller's way in for a rule: a byte for each neighbourhood, as `Rule.table` has it. */
export const RULE_TABLE: usize = memory.data(512, 16)

/** A totalistic rule as 20 vectors of all zeros or all ones; see `Rule.totalistic`. */
const TERMS: usize = memory.data(20 * 16, 16)

/** Any rule as 64 bytes; see `Rule.lives`. */
const LOOKUP: usize = memory.data(64, 16)

/** Kept in memory because V8 rebuilds a vector literal at each use, which is slower than loading it. */
const BYTE_WITH_BIT: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16)

/** With more exceptions than this, looking every cell up is as fast as mending Life's answer. */
export const MOST_EXCEPTIONS: i32 = 16

/** The first neighbourhoods on which a table rule differs from Life: a word each, with a triple in each of three bytes. */
export const EXCEPTIONS: usize = memory.data(MOST_EXCEPTIONS * 4, 16)

export class Rule {
  static kind: i32 = CONWAY
  /** For a table rule, how many neighbourhoods it differs from Life on. */
  static exceptions: i32 = 0
  /** For a totalistic rule, whether the total modulo 8 decides. It does if 8 neighbours are as good as none. */
  static ignoresEights: bool = false

  /** The low digit of a + b + c. */
  @inline
  static sum(a: v128, b: v128, c: v128): v128 {
    return v128.xor(v128.xor(a, b), c)
  }

  /** The high digit of a + b + c. */
  @inline
  static carry(a: v128, b: v128, c: v128): v128 {
    return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c))
  }

  /** Whether a + b + c is 1 or 2, so that its two digits differ. */
  @inline
  static mixed(a: v128, b: v128, c: v128): v128 {
    return v128.or(v128.xor(a, b), v128.xor(b, c))
  }

  /**
   * Whether each cell differs from its east neighbour, and so, shifted, from its west one. A row is a lane of 64 bits.
   * Sharing this, the three functions below take six operations, where `sum` and `carry` of shifted rows take seven.
   * The first cell of a row counts as its own west neighbour.
   */
  @inline
  static differsFromEast(rows: v128): v128 {
    return v128.xor(rows, i64x2.shr_u(rows, 1))
  }

  /** `mixed` of each cell and its west and east neighbours. */
  @inline
  static mixedAcross(rows: v128): v128 {
    return v128.or(i64x2.shl(Rule.differsFromEast(rows), 1), Rule.differsFromEast(rows))
  }

  /** With `twosAcross`, the digits of those three cells' sum. */
  @inline
  static onesAcross(rows: v128): v128 {
    return v128.xor(i64x2.shl(Rule.differsFromEast(rows), 1), i64x2.shr_u(rows, 1))
  }

  @inline
  static twosAcross(rows: v128): v128 {
    return v128.xor(Rule.onesAcross(rows), Rule.mixedAcross(rows))
  }

  /** `byCount` from the cells themselves. Each row's sums are asked for three times; the compiler works them out once. */
  @inline
  static byRows(kind: i32, isUpper: bool, above: v128, rows: v128, below: v128): v128 {
    return Rule.byCount(
      kind,
      isUpper,
      rows,
      Rule.onesAcross(above),
      Rule.twosAcross(above),
      Rule.onesAcross(rows),
      Rule.twosAcross(rows),
      Rule.onesAcross(below),
      Rule.twosAcross(below),
      Rule.mixedAcross(isUpper ? above : below),
    )
  }

  /**
   * The next state under a rule that only counts, from the total of all nine cells. The rows above (a), of the cell (b)
   * and below (c) each come as the digits of three cells' sum.
   *
   * Callers step rows in pairs, and `isUpper` says which of its pair this is. Both totals hold the pair's own sums, so
   * those are added first, and the compiler adds them once for both. It sees that only if the operands come in the same
   * order, which here is always top to bottom. `otherMixed` is whether the third row's digits differ.
   */
  @inline
  static byCount(
    kind: i32,
    isUpper: bool,
    alive: v128,
    aOnes: v128,
    aTwos: v128,
    bOnes: v128,
    bTwos: v128,
    cOnes: v128,
    cTwos: v128,
    otherMixed: v128,
  ): v128 {
    const otherOnes = isUpper ? aOnes : cOnes
    const otherTwos = isUpper ? aTwos : cTwos
    const pairOnes = isUpper ? v128.xor(bOnes, cOnes) : v128.xor(aOnes, bOnes)
    const bothOnes = isUpper ? v128.and(bOnes, cOnes) : v128.and(aOnes, bOnes)
    const eitherTwos = isUpper ? v128.xor(bTwos, cTwos) : v128.xor(aTwos, bTwos)
    const bothTwos = isUpper ? v128.and(bTwos, cTwos) : v128.and(aTwos, bTwos)
    const ones = v128.xor(pairOnes, otherOnes)
    if (kind === CONWAY) {
      // A cell lives on a total of 3, or of 4 if it is alive. Those are the totals whose half, rounded up, is 2.
      // That half is the three twos, plus 1 if the three ones are mixed, or plus 2 if all of them are set.
      const mixedOnes = Rule.mixed(aOnes, bOnes, cOnes)
      const halfIsOdd = v128.xor(v128.xor(eitherTwos, otherTwos), mixedOnes)
      // Of the even halves, 2 has just one of these two terms. 0 has neither, and 4 has both or neither.
      const halfIsTwo = v128.andnot(v128.xor(bothTwos, v128.or(mixedOnes, otherMixed)), halfIsOdd)
      return v128.and(halfIsTwo, v128.or(ones, alive))
    }
    const pairTwos = v128.xor(eitherTwos, bothOnes)
    const pairFours = v128.or(bothTwos, v128.and(eitherTwos, bothOnes))
    const twos = Rule.sum(pairTwos, otherTwos, v128.and(pairOnes, otherOnes))
    const carried = Rule.carry(pairTwos, otherTwos, v128.and(pairOnes, otherOnes))
    const fours = v128.xor(pairFours, carried)
    if (kind === MODULO_EIGHT) return Rule.belowEight(alive, ones, twos, fours)
    return Rule.totalistic(alive, ones, twos, fours, v128.and(pairFours, carried))
  }

  /**
   * Any function of five bits is an XOR of ANDs of them. Term t is the AND of the inputs named by
   * t's bits (1 alive, 2 ones, 4 twos, 8 fours, 16 eights), and TERMS says which terms the rule has.
   * The total stops at 9, so 20 terms are enough.
   */
  @inline
  static totalistic(alive: v128, ones: v128, twos: v128, fours: v128, eights: v128): v128 {
    return Rule.plus(Rule.belowEight(alive, ones, twos, fours), eights, Rule.fourTerms(16, alive, ones))
  }

  @inline
  static belowEight(alive: v128, ones: v128, twos: v128, fours: v128): v128 {
    const belowFour = Rule.plus(Rule.fourTerms(0, alive, ones), twos, Rule.fourTerms(4, alive, ones))
    const fromFour = Rule.plus(Rule.fourTerms(8, alive, ones), twos, Rule.fourTerms(12, alive, ones))
    return Rule.plus(belowFour, fours, fromFour)
  }

  @inline
  static fourTerms(first: usize, alive: v128, ones: v128): v128 {
    return Rule.plus(Rule.twoTerms(first, alive), ones, Rule.twoTerms(first + 2, alive))
  }

  @inline
  static twoTerms(first: usize, alive: v128): v128 {
    return Rule.plus(v128.load(TERMS + first * 16), alive, v128.load(TERMS + first * 16 + 16))
  }

  /** a + b * c, modulo 2. */
  @inline
  static plus(a: v128, b: v128, c: v128): v128 {
    return v128.xor(a, v128.and(b, c))
  }

  /**
   * Any rule, for 16 cells at once, a byte each. Each argument is a triple: three cells of a row,
   * the west one in the lowest bit. The upper two triples pick one of 64 bytes, and the lowest
   * picks a bit of it. The answer is a byte of all ones for a cell that lives.
   */
  @inline
  static lives(above: v128, middle: v128, below: v128): v128 {
    const bit = i8x16.swizzle(v128.load(BYTE_WITH_BIT), below)
    // A swizzle looks up 16 bytes and gives 0 for an index past them, so it takes four, each 16 further on.
    const first = v128.or(above, i32x4.shl(middle, 3))
    const second = i8x16.sub(first, i8x16.splat(16))
    const third = i8x16.sub(second, i8x16.splat(16))
    const fourth = i8x16.sub(third, i8x16.splat(16))
    const byte = v128.or(
      v128.or(i8x16.swizzle(v128.load(LOOKUP), first), i8x16.swizzle(v128.load(LOOKUP, 16), second)),
      v128.or(i8x16.swizzle(v128.load(LOOKUP, 32), third), i8x16.swizzle(v128.load(LOOKUP, 48), fourth)),
    )
    return i8x16.eq(v128.and(byte, bit), bit)
  }

  /** Shifts what `lives` says into the top bit of each byte of `earlier`, so eight calls fill the bytes. */
  @inline
  static lookUp(earlier: v128, above: v128, middle: v128, below: v128): v128 {
    // The average of an even byte and 0 or 255 is that byte halved, with 0 or 1 on top.
    return i8x16.avgr_u(earlier, Rule.lives(above, middle, below))
  }
}

function lives(neighbourhood: u32): u8 {
  return load<u8>(RULE_TABLE + neighbourhood)
}

/** The totals that cannot occur, 0 with a live cell and 9 with a dead one, get what the same total modulo 8 gives. */
export function livesOnTotal(alive: i32, total: i32): u8 {
  const neighbours = (1 << (<u32>(total - alive) > 8 ? (total - alive) & 7 : total - alive)) - 1
  return lives((neighbours & 15) | (alive << 4) | ((neighbours >> 4) << 5))
}

function prepareTerms(): void {
  Rule.ignoresEights = true
  for (let term: u32 = 0; term < 20; term++) {
    // A term is present if the rule gives 1 for an odd number of the inputs whose bits all lie in it.
    let present: i32 = 0
    for (let input: u32 = 0; input <= term; input++) {
      if ((input & term) === input) present ^= livesOnTotal(input & 1, input >> 1)
    }
    v128.store(TERMS + term * 16, i32x4.splat(-present))
    if (term >= 16 && present !== 0) Rule.ignoresEights = false
  }
}

/** A neighbourhood has its west cell in the highest bit of three, and a triple in the lowest. */
function mirror(triple: u32): u32 {
  return ((triple & 1) << 2) | (triple & 2) | (triple >> 2)
}

export function prepareLookup(): void {
  for (let index: u32 = 0; index < 64; index++) {
    let byte: u32 = 0
    for (let below: u32 = 0; below < 8; below++) {
      byte |= (<u32>lives((mirror(index & 7) << 6) | (mirror(index >> 3) << 3) | mirror(below))) << below
    }
    store<u8>(LOOKUP + index, byte)
  }
}

function prepareExceptions(): void {
  Rule.exceptions = 0
  for (let neighbourhood: u32 = 0; neighbourhood < 512; neighbourhood++) {
    const neighbours = popcnt(neighbourhood & ~16)
    const livesInLife = neighbours === 3 || (neighbours === 2 && (neighbourhood & 16) !== 0)
    if (<bool>lives(neighbourhood) === livesInLife) continue
    const triples =
      mirror(neighbourhood >> 6) | (mirror((neighbourhood >> 3) & 7) << 8) | (mirror(neighbourhood & 7) << 16)
    if (Rule.exceptions < MOST_EXCEPTIONS) store<u32>(EXCEPTIONS + Rule.exceptions * 4, triples)
    Rule.exceptions++
  }
}

/** Makes the rule in RULE_TABLE the one that every engine runs. */
export function setRule(kind: i32): void {
  Rule.kind = kind
  if (kind === TOTALISTIC) prepareTerms()
  if (kind !== TABLE) return
  prepareLookup()
  prepareExceptions()
}

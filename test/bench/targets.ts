/** What the project aims for, as the least ratio that each figure should reach. */

const slowest = (rows) => Math.min(...rows.map(({ ratio }) => ratio))

/** Each with its part of the benchmark, and how to read it from that part's figures. */
const TARGETS = [
  ['patterns', 'the mean against bgolly', 6.5, (part) => part.geometricMean],
  ['patterns', 'the slowest row', 2.2, (part) => slowest(part.rows)],
  ['frames', 'the mean against bgolly', 2, (part) => part.geometricMean],
  ['frames', 'the slowest row', 1, (part) => slowest(part.rows)],
  ['states', 'the mean against bgolly', 4, (part) => part.geometricMean],
  ['states', 'the slowest row', 1.5, (part) => slowest(part.rows)],
  ['library', 'the large torus against a plain loop', 10, ([torus]) => torus.ratio],
  ['library', 'the small boards against a plain loop', 2, ([, boards]) => boards.ratio],
]

/** The targets of the parts that were run. */
export const targetsOf = (figures) =>
  TARGETS.filter(([part]) => figures[part]).map(([part, what, least, read]) => {
    const ratio = read(figures[part])
    return { name: `${part}, ${what}`, least, ratio, isMet: ratio >= least }
  })

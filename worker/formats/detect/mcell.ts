/** MCell's own format. Nearly all such files are of other families of rules, so it is recognised only to be refused. */

import { UnsupportedRuleError } from '../../life/index.ts'
import { faultAt, hasWord, headOf, lineEnd, skipSpace } from '../text/bytes.ts'

/** The refusal of the file whose `#MCell` line is at `start`. */
export function mcellRefusal(text: Uint8Array, start: number): Error {
  let at = start
  while (at < text.length && !hasWord(text, at, '#game ')) at = skipSpace(text, lineEnd(text, at))
  const game = headOf(text, at, 40).slice('#game '.length).trim()
  if (game && game.toLowerCase() !== 'life') {
    return new UnsupportedRuleError(
      `This is an MCell file of the ${game} family, which Edgelife does not run. It runs two-state rules, sent as RLE.`,
    )
  }
  return faultAt(
    text,
    start,
    'This is an MCell file, which Edgelife does not read. Open it in Golly and save it as RLE.',
  )
}

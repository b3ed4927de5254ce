/** What every SVG has. The only text of the caller's in one is the title, which is escaped. */

import { Output, OutputFull } from '../formats/output.ts'
import type { Budget, Universe } from '../life/index.ts'
import { MAX_TITLE_LENGTH } from './options.ts'
import { pictureTooLarge } from './still.ts'

export const FONT = 'font-family="system-ui,sans-serif"'

/** Characters that XML forbids even when escaped, with the other control characters. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu

const escapeText = (text: string): string =>
  text.replace(UNPRINTABLE, ' ').replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`)

export interface SvgFile {
  readonly source: Universe
  /** Those of the root element. */
  readonly attributes: string
  readonly title: string | undefined
  readonly defaultTitle: string
  /** For a file that passes the limit. */
  readonly cure: string
  writeBody(output: Output): void
}

/** @param limit The most bytes that the file may have. */
export function writeSvgFile(file: SvgFile, limit: number, budget: Budget): Uint8Array[] {
  const output = new Output({ limit, escapes: false, countsOnly: false }, budget)
  try {
    output.line(`<svg xmlns="http://www.w3.org/2000/svg" ${file.attributes}>`)
    output.line(`<title>${escapeText(file.title?.slice(0, MAX_TITLE_LENGTH) || file.defaultTitle)}</title>`)
    file.writeBody(output)
    output.line('</svg>')
    return output.finish()
  } catch (error) {
    throw error instanceof OutputFull ? pictureTooLarge(file.source.pattern, limit, file.cure) : error
  }
}

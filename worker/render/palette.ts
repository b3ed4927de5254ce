/** A picture's colours. A caller's text never reaches a picture: only the numbers that are read from it. */

import namedColours from 'color-name'
import { CONWAY, InvalidRequestError, quote, type Rule } from '../life/index.ts'
import { coloursOf, hasOwnColours } from '../rules/index.ts'
import type { PictureOptions } from './options.ts'

/** Red, green and blue, each from 0 to 255. */
export type Colour = readonly [number, number, number]

export interface Palette {
  /** Null is transparent. */
  readonly background: Colour | null
  /** That of state 1. */
  readonly foreground: Colour
  readonly gridline: Colour
  /** By state. That of state 0 is never drawn. */
  readonly states: readonly Colour[]
}

export interface ChangeColours {
  readonly birth: Colour
  readonly death: Colour
}

/** An opaque dark card with bright cells reads alike on light and dark pages. */
const DARK: Colour = [0x0f, 0x1f, 0x1c]
const LIGHT: Colour = [0xf7, 0xf6, 0xf0]
const ON_DARK: Colour = [0x6e, 0xe7, 0xb0]
const ON_LIGHT: Colour = [0x08, 0x73, 0x4e]
/** For a transparent background: each has a contrast of over 3 to 1 with both white and black. */
const ON_ANY: Colour = [0x12, 0x9e, 0x6c]
const GREY: Colour = [0x80, 0x80, 0x80]

/** Blue for births and orange for deaths, which most colour-blind readers tell apart too. */
const CHANGES_ON_DARK: ChangeColours = { birth: [0x6c, 0xb0, 0xff], death: [0xff, 0x8a, 0x50] }
const CHANGES_ON_LIGHT: ChangeColours = { birth: [0x1c, 0x62, 0xd0], death: [0xc8, 0x44, 0x0c] }
const CHANGES_ON_ANY: ChangeColours = { birth: [0x3b, 0x82, 0xf6], death: [0xe8, 0x5d, 0x1c] }

/** How much of the foreground is mixed into the background for a grid line. */
const GRIDLINE_TINT = 0.13

/** How much lighter or darker than its background a cell must be to show. */
const LEAST_LUMA_GAP = 0.25

const NAMED: ReadonlyMap<string, Colour> = new Map(Object.entries(namedColours))

/** `#` is optional, since in a URL it would have to be written `%23`. */
const HEX = /^#?([\da-f]{3}|[\da-f]{6})$/

const colourOf = (value: number): Colour => [value >> 16, (value >> 8) & 0xff, value & 0xff]

function parseColour(text: string, field: 'foreground' | 'background' | 'colours' | 'births' | 'deaths'): Colour {
  const spelling = text.trim().toLowerCase()
  const named = NAMED.get(spelling)
  if (named) return named
  const digits = HEX.exec(spelling)?.[1]
  if (!digits) {
    throw new InvalidRequestError(
      `${field} ${field === 'colours' ? 'has' : 'is'} ${quote(text)}, but it must be 3 or 6 hex digits such as ff8800, or a CSS colour name such as ` +
        `teal${field === 'background' ? ' or transparent' : ''}. Where it goes in a URL, leave out the #.`,
      field,
    )
  }
  return colourOf(Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16))
}

/** By the weights of ITU-R BT.601. */
const luma = ([red, green, blue]: Colour): number => (0.299 * red + 0.587 * green + 0.114 * blue) / 255

export function mix(base: Colour, tint: Colour, share: number): Colour {
  const channel = (i: number): number => Math.round(base[i] + (tint[i] - base[i]) * share)
  return [channel(0), channel(1), channel(2)]
}

type ColourOptions = Pick<PictureOptions, 'foreground' | 'background' | 'colours'>

/** The caller's colours, from state 1 on. */
function givenColours({ foreground, colours }: ColourOptions, rule: Rule): (Colour | undefined)[] {
  const texts = colours?.split(',', rule.states) ?? []
  if (texts.length === rule.states) {
    throw new InvalidRequestError(
      `colours lists more colours than ${quote(rule.name)} has live states, which is ${rule.states - 1}. ` +
        'Begin at state 1, and give that of state 0 as background.',
      'colours',
    )
  }
  const given = texts.map((text) => (text.trim() === '' ? undefined : parseColour(text, 'colours')))
  if (foreground !== undefined) given[0] = parseColour(foreground, 'foreground')
  return given
}

/** A rule's own colour on a background that it was not chosen for, lightened or darkened if it would not show. */
function shownOn(background: Colour | null, colour: Colour): Colour {
  const own = luma(colour)
  const behind = background && luma(background)
  const least = behind === null ? LEAST_LUMA_GAP : behind < 0.5 ? behind + LEAST_LUMA_GAP : 0
  const most = behind === null ? 1 - LEAST_LUMA_GAP : behind < 0.5 ? 1 : behind - LEAST_LUMA_GAP
  if (own < least) return mix(colour, [255, 255, 255], (least - own) / (1 - own))
  return own > most ? mix(colour, [0, 0, 0], 1 - most / own) : colour
}

/** A colour that is not given is the rule's own, or else is chosen to stand out from those that are. */
export function paletteOf(options: ColourOptions, rule: Rule = CONWAY): Palette {
  const given = givenColours(options, rule)
  const isOwn = hasOwnColours(rule)
  const ofRule = isOwn || rule.states > 2 ? coloursOf(rule).map(colourOf) : undefined
  const asked = options.background
  let background: Colour | null
  if (asked !== undefined) {
    background = asked.trim().toLowerCase() === 'transparent' ? null : parseColour(asked, 'background')
  } else if (ofRule && isOwn) background = ofRule[0]
  else background = given[0] && luma(given[0]) < 0.4 ? LIGHT : DARK
  const green = background ? (luma(background) < 0.5 ? ON_DARK : ON_LIGHT) : ON_ANY
  const usual = (ofRule ?? [DARK, green]).map((colour) =>
    isOwn && asked !== undefined ? shownOn(background, colour) : colour,
  )
  const states = usual.map((colour, state) => given[state - 1] ?? colour)
  const [, foreground] = states
  return { background, foreground, states, gridline: background ? mix(background, foreground, GRIDLINE_TINT) : GREY }
}

export function changeColoursOf({ background }: Palette, births?: string, deaths?: string): ChangeColours {
  const usual = background ? (luma(background) < 0.5 ? CHANGES_ON_DARK : CHANGES_ON_LIGHT) : CHANGES_ON_ANY
  return {
    birth: births === undefined ? usual.birth : parseColour(births, 'births'),
    death: deaths === undefined ? usual.death : parseColour(deaths, 'deaths'),
  }
}

/** @param behind Null is transparent. */
export const textColourOn = (behind: Colour | null): Colour => (behind ? (luma(behind) < 0.5 ? LIGHT : DARK) : GREY)

export const hexOf = (colour: Colour): string =>
  `#${colour.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`

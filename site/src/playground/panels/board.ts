/** The board's place on the page: in sight, in focus, or over the whole screen. */

import type { LifePlayer } from '../../player/life-player.ts'
import { byId } from '../dom.ts'

/** On a phone the settings lie below the board, which may be out of sight when it changes. */
export const reveal = (player: LifePlayer): void => player.scrollIntoView({ block: 'nearest' })

export const focusBoard = (player: LifePlayer): void =>
  player.shadowRoot?.querySelector('canvas')?.focus({ preventScroll: true })

const isFull = (): boolean => byId('playground').classList.contains('full')

/** The board fills the window by style alone, since an iPhone gives no page the screen. */
export function setFullScreen(wanted: boolean): void {
  byId('playground').classList.toggle('full', wanted)
  byId('full-screen').ariaPressed = String(wanted)
  if (wanted) document.documentElement.requestFullscreen?.().catch(() => {})
  else if (document.fullscreenElement) document.exitFullscreen()
}

export const toggleFullScreen = (): void => setFullScreen(!isFull())

export function setUpFullScreen(): void {
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || setFullScreen(false))
}

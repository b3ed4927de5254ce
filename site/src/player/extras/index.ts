/**
 * What a player can show and play without, served to embeds as `/v1/player-extras.js`. It is bundled apart, so it
 * shares no class or variable with the player: only the objects that it is given.
 */

export { loadBrowserEngine } from './browser-engine.ts'
export { follow, glide } from './follow.ts'
export { colourByHistory } from './history.ts'
export { watchInput } from './input.ts'

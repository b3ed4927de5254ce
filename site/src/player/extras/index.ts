/**
 * What a player can show and play without, served to embeds as `/v1/player-extras.js`. It is bundled apart, so it
 * shares no class or variable with the player: only the objects that it is given. A cached player can meet newer
 * extras, so an export stays as it is once it has been released.
 */

export { loadBrowserEngine } from './browser-engine.ts'
export { follow, glide } from './follow.ts'
export { colourByHistory, paintHistory, remember } from './history.ts'
export { paintCursor, watchInput } from './input.ts'
export { askerOf, closeSimulation, handOver } from './simulations.ts'

/** The module's exports. Each `kernels.ts` of the engine gives some of them their types on the other side. */

export * from './byte-tiles/index'
export * from './dense/index'
export * from './finite/index'
export * from './hashlife/index'
export { fuelLeft, INBOX, setFuel } from './machine'
export { RULE_TABLE, setRule } from './rule'
export * from './soup/index'
export * from './sparse/index'
export * from './state-hashlife/index'
export * from './tiles/index'

/** The part of gifenc that is used here. It ships no types. */
declare module 'gifenc' {
  interface FrameOptions {
    /** Whether this frame starts the file, and so sets its size and palette. */
    first: boolean
    palette?: readonly (readonly number[])[]
    colorDepth: number
    /** In milliseconds. */
    delay: number
    transparent: boolean
    transparentIndex: number
    dispose: number
  }

  interface Encoder {
    writeHeader(): void
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void
    finish(): void
    /** A copy of what has been written since `reset`. */
    bytes(): Uint8Array
    reset(): void
  }

  type MakeEncoder = (options: { auto: boolean }) => Encoder

  /** Bundlers load its ES module, whose default is the function. Node loads its CommonJS exports. */
  const gifenc: MakeEncoder | { GIFEncoder: MakeEncoder }
  export default gifenc
}

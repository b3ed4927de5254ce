/** Moves the camera after a pattern that travels or grows. */

import type { FrameCells } from '../frames/cells.ts'
import { type Box, grow } from '../geometry.ts'
import type { Framing } from '../view/framing.ts'
import { subjectOf } from './subject.ts'

/** In play, the camera sets off when the subject comes within this share of the view from an edge. */
const EDGE_SHARE = 0.07
const GLIDE_MS = 200
/** Finding the subject of a pattern past this population takes milliseconds, so in play it is done at intervals. */
const QUICK_POPULATION = 300n
const LOOK_GAP_MS = 250
const DIVE_ZOOM = 8
/** The square that is known to hold a live cell must still fit in the view. */
const DIVE_SQUARE_PIXELS = 200

/** For each new generation. In play the camera glides ahead of need; otherwise it jumps, and only if it must. */
export function follow(framing: Framing, cells: FrameCells, isPlaying: boolean): void {
  const { camera } = framing
  const { bounds, population } = cells.frame
  const inset = isPlaying ? EDGE_SHARE : 0
  if (!framing.isFollowing || !bounds || camera.shows(bounds, inset)) return
  if (isPlaying && population > QUICK_POPULATION && performance.now() - framing.lookedAt < LOOK_GAP_MS) return
  framing.lookedAt = performance.now()
  const subject = subjectOf(cells)
  if (!subject || camera.shows(subject, inset)) return
  // It never zooms in, or a pattern that pulses would pump the view.
  framing.fitted = [grow(subject, (subject.width + subject.height) / 8n + 3n), camera.zoom]
  framing.isGliding = true
  if (!isPlaying) framing.refit()
  else for (let i = 0; i < 30 && !camera.shows(subject); i++) glide(framing, GLIDE_MS / 4)
  if (!camera.shows(subject)) framing.refit()
}

/** Given the time since the last call. Says whether the camera moved. */
export function glide(framing: Framing, ms: number): boolean {
  if (!framing.isGliding || !framing.fitted) return false
  const { camera } = framing
  const [box, maxZoom = camera.zoom] = framing.fitted
  const zoom = Math.min(camera.width / Number(box.width), camera.height / Number(box.height), maxZoom)
  const [right, down] = camera.offsetOf(box)
  const share = 1 - Math.exp(-ms / GLIDE_MS)
  camera.pan(right * share, down * share)
  camera.zoom *= (zoom / camera.zoom) ** share
  if (Math.hypot(right, down) < 1 && camera.zoom / zoom < 1.002) framing.refit()
  return true
}

/** Goes to the live cell nearest a pixel, as close as the frame's detail allows. From afar, no hand can aim at one. */
export function dive({ camera }: Framing, cells: FrameCells, left: number, top: number): void {
  const { scale } = cells.frame
  let [least, nearest] = [Number.POSITIVE_INFINITY, undefined as Box | undefined]
  for (const { x, y } of cells.squares()) {
    const distance = Math.hypot(camera.left(x) - left, camera.top(y) - top)
    if (distance < least) [least, nearest] = [distance, { x, y, width: scale, height: scale }]
  }
  if (!nearest) return
  camera.centre(nearest)
  camera.zoom = scale > 1n ? Math.min(DIVE_SQUARE_PIXELS / Number(scale), DIVE_ZOOM) : DIVE_ZOOM
}

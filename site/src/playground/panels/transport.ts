/** What the controls around the picture show: play, speed, the figures and the engine. */

import { grouped } from '../../player/geometry.ts'
import { byId, write } from '../dom.ts'
import type { Session } from '../model/session.ts'
import type { Options } from '../model/state.ts'

/** Generations a second. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 480, 1920, 7680, 30_720]
const MAX_FRAME_RATE = 60
/** Past the screen's rate only longer steps go faster, at this many frames a second. */
const STEPPING_FRAME_RATE = 30

export function setUpTransport(session: Session): void {
  const { player } = session
  const [speed, density] = ['speed', 'density'].map((id) => byId<HTMLInputElement>(id))
  const [engine, colour] = ['engine', 'colour'].map((id) => byId<HTMLSelectElement>(id))
  let shown: Options | undefined
  speed.max = String(SPEEDS.length - 1)

  function showOptions(options: Options): void {
    shown = options
    speed.value = String(SPEEDS.indexOf(options.speed))
    speed.ariaValueText = `${options.speed} generations a second`
    write('speed-text', `${grouped(options.speed)}/s`)
    density.value = String(Math.round(options.density * 100))
    write('density-text', `${density.value}%`)
    engine.value = options.engine
    colour.value = options.colour
  }

  function show(): void {
    const { moment, past, future, options } = session.state
    if (options !== shown) showOptions(options)
    const step = options.speed > MAX_FRAME_RATE ? options.speed / STEPPING_FRAME_RATE : 1
    byId('play').dataset.playing = String(session.playing)
    write('play-text', session.playing ? 'Pause' : 'Play')
    write('generation', grouped(player.generation))
    write('population', grouped(player.population))
    write('running', player.runningEngine === 'api' ? 'Server' : 'Browser')
    const disabled = { undo: !past.length, redo: !future.length, back: !moment.elapsed, rewind: !moment.elapsed }
    for (const [id, is] of Object.entries(disabled)) byId(id).ariaDisabled = String(is)
    byId('playground').dataset.busy = String(session.isBusy)
    player.setAttribute('speed', String(options.speed / step))
    // By hand, a step is always one generation.
    player.setAttribute('step', String(player.playing ? step : 1))
  }

  speed.addEventListener('input', () => session.setOptions({ speed: SPEEDS[speed.valueAsNumber] }))
  density.addEventListener('input', () => session.setOptions({ density: density.valueAsNumber / 100 }))
  engine.addEventListener('change', () => session.setOptions({ engine: engine.value as Options['engine'] }))
  colour.addEventListener('change', () => session.setOptions({ colour: colour.value as Options['colour'] }))
  player.addEventListener('life-point', () => {
    const { pointer } = player
    write('place', pointer ? `x ${grouped(pointer.x)}  y ${grouped(pointer.y)}` : '')
  })
  player.addEventListener('life-engine', show)
  session.addEventListener('change', show)
  show()
}

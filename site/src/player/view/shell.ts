/** The player's shadow tree: a canvas, a bar of controls, and a place for messages. */

const STYLE = `
:host{display:block;position:relative}
:host([fill]),:host(:fullscreen){display:flex;flex-direction:column;height:100%}
:host(:fullscreen){background:Canvas;color:CanvasText}
:host([fill]) .stage,:host(:fullscreen) .stage{flex:1;aspect-ratio:auto;max-height:none}
:host([hidden]),[hidden],:host([controls=none]) .bar{display:none}
*{box-sizing:border-box}
.stage{position:relative;width:100%;aspect-ratio:var(--life-aspect,var(--shape,16/9));
max-height:var(--life-max-height,70vh);overflow:hidden;border-radius:var(--life-radius,6px)}
canvas{position:absolute;width:100%;height:100%;outline-offset:-2px}
.probe{position:absolute;transition:all 1ms}
canvas,.probe{color:var(--life-live,light-dark(#0b7a55,#4ade9b));
text-decoration-color:var(--life-dead,light-dark(#f4f6f5,#141b1f));
column-rule-color:var(--life-grid,light-dark(#dce2df,#263137));
caret-color:var(--life-accent,light-dark(#b45309,#fbbf24))}
.bar{display:flex;flex-wrap:wrap;align-items:center;gap:4px;padding-top:6px;font-size:.8125rem;line-height:1.3}
button{display:grid;place-items:center;width:36px;height:32px;padding:0;color:inherit;background:#8882;border:0;
border-radius:6px;cursor:pointer}
button:hover{background:#8884}
svg{width:16px;height:16px;fill:currentColor}
.figures{margin-left:auto;font-variant-numeric:tabular-nums;overflow-wrap:anywhere}
.error,.status{position:absolute;inset:auto 8px 8px;max-height:80%;overflow:auto;margin:0;padding:8px 12px;border-radius:6px;
background:#8c1d18;color:#fff;font-size:.875rem;line-height:1.4;overflow-wrap:anywhere}
.status{background:#263137;pointer-events:none}
.status:empty{padding:0}
.progress{position:absolute;inset:0 0 auto;height:3px;background:var(--life-accent,#d97706);transform-origin:0;
scale:0 1;animation:creep 12s .25s cubic-bezier(0,.9,.2,1) forwards}
@keyframes creep{to{scale:.95 1}}
@media(prefers-reduced-motion){.progress{animation-timing-function:step-start}}`

const PLAY = 'M4 2v12l10-6z'
const PAUSE = 'M3 2h4v12H3zm6 0h4v12H9z'
const BUTTONS = {
  play: ['Play', PLAY],
  back: ['Step back', 'M13 3v10L6 8zM3 3h2v10H3z'],
  step: ['Step', 'M3 3v10l7-5zm8 0h2v10h-2z'],
  reset: ['Reset', 'M8 2a6 6 0 1 1-6 6h2a4 4 0 1 0 4-4v2.5L3.5 3 8 0z'],
}

export type Command = keyof typeof BUTTONS

/** A constructed sheet and no HTML strings, so that the strictest content security policy lets the player in. */
const sheet = new CSSStyleSheet()
sheet.replaceSync(STYLE)

function add<Tag extends keyof HTMLElementTagNameMap>(parent: ParentNode, tag: Tag, attributes: object) {
  const element = parent.appendChild(document.createElement(tag))
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value)
  return element
}

function dress(button: HTMLElement, name: string, path: string): void {
  if (button.title === name) return
  button.title = button.ariaLabel = name
  button.querySelector('path')?.setAttribute('d', path)
}

export type Shell = ReturnType<typeof buildShell>

export function buildShell(host: HTMLElement, obey: (command: Command) => void) {
  const root = host.attachShadow({ mode: 'open' })
  root.adoptedStyleSheets = [sheet]
  const stage = add(root, 'div', { class: 'stage', part: 'stage' })
  const canvas = add(stage, 'canvas', { tabindex: 0, role: 'application', part: 'canvas' })
  // It has the canvas's colours and a transition, whose event is the only notice that a custom property has changed.
  const probe = add(stage, 'div', { class: 'probe' })
  const status = add(stage, 'p', { class: 'status', part: 'status', 'aria-live': 'polite' })
  const progress = add(stage, 'div', { class: 'progress', role: 'progressbar', 'aria-label': 'Loading', hidden: '' })
  const error = add(stage, 'p', { class: 'error', part: 'error', role: 'alert', hidden: '' })
  const bar = add(root, 'div', { class: 'bar', part: 'controls' })
  const [play] = Object.entries(BUTTONS).map(([command, [name, path]]) => {
    const button = add(bar, 'button', { type: 'button', part: 'button' })
    const [svg, shape] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag))
    svg.setAttribute('viewBox', '0 0 16 16')
    button.appendChild(svg).append(shape)
    dress(button, name, path)
    button.addEventListener('click', () => obey(command as Command))
    return button
  })
  const figures = add(bar, 'span', { class: 'figures', part: 'figures' })
  const showPlaying = (isPlaying: boolean) => dress(play, isPlaying ? 'Pause' : 'Play', isPlaying ? PAUSE : PLAY)
  return { stage, canvas, probe, status, progress, error, figures, showPlaying }
}

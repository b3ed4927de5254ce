/** Pictures. A window is framed, laid out in pixels, and zoomed out on the tree where cells outnumber them. */

export { renderChart } from './chart.ts'
export { renderGif } from './gif/gif.ts'
export * from './options.ts'
export { renderPng, renderStripPng } from './png.ts'
export { renderStripSvg, renderSvg } from './svg.ts'

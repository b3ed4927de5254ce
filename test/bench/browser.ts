/**
 * `npm run bench:browser`: a player pans without pause while it plays a large pattern on the browser's engine, in
 * Chromium without a GPU. It counts the pictures painted, and apart from them the generations that were shown.
 */

import { readFileSync } from 'node:fs'
import { cpus, loadavg } from 'node:os'
import { gunzipSync } from 'node:zlib'
import { launchChromium } from '../support/chromium.ts'
import { startServer } from '../support/server.ts'
import { soupFile } from './inputs.ts'

const SECONDS = 3
const RUNS = 3
const GALAXY = '/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz'
const soup = readFileSync(soupFile(1024), 'utf8')
const galaxy = gunzipSync(readFileSync(GALAXY)).toString()
const CASES = [
  { name: '1024 x 1024 soup, whole', pattern: soup },
  { name: '1024 x 1024 soup, a pixel a cell', pattern: soup, zoom: 1 },
  { name: 'metapixel-galaxy, whole', pattern: galaxy },
  { name: 'metapixel-galaxy, a pixel a cell', pattern: galaxy, zoom: 1 },
]

/** Runs in the page. The camera goes round a circle, once in two seconds. */
async function panAndCount(seconds) {
  const player = document.querySelector('life-player')
  const { camera, generation } = player
  let pictures = 0
  player.overlay = () => pictures++
  const start = await new Promise(requestAnimationFrame)
  pictures = 0
  let now = start
  while (now - start < seconds * 1000) {
    const [angle, radius] = [((now - start) / 1000) * Math.PI, 150 / camera.zoom]
    player.camera = { ...camera, dx: radius * Math.sin(angle), dy: radius * (1 - Math.cos(angle)) }
    now = await new Promise(requestAnimationFrame)
  }
  player.camera = camera
  return [pictures, Number(player.generation - generation), now - start]
}

const server = process.env.SITE_ORIGIN ? { url: process.env.SITE_ORIGIN } : await startServer()
const browser = await launchChromium()
try {
  console.log(`Chromium ${browser.version()}, 1280 x 720, ${cpus().length} cores, load ${loadavg()[0].toFixed(1)}`)
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
  await page.goto(`${server.url}/404`)
  await page.setContent(
    `<body style="margin: 0; height: 100vh"><script src="${server.url}/v1/player.js"></script>` +
      '<life-player engine="browser" speed="60" controls="none" fill zoomable></life-player>',
  )
  // The page's own CPU time says how near the limit it is, however busy the machine.
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  const cpuMs = async () =>
    1000 * (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value
  const rows = {}
  for (const { name, ...given } of CASES) {
    await page.evaluate(async ({ pattern, zoom }) => {
      const player = document.querySelector('life-player')
      const isShown = await player.load({ pattern }, { start: 1 })
      if (!isShown || player.runningEngine !== 'browser') throw new Error("The browser's engine did not load it.")
      if (zoom) player.camera = { ...player.camera, zoom }
      player.play()
    }, given)
    const runs = []
    for (let run = 0; run < RUNS; run++) {
      const before = await cpuMs()
      const [pictures, generations, ms] = await page.evaluate(panAndCount, SECONDS)
      runs.push([(pictures * 1000) / ms, (generations * 1000) / ms, ((await cpuMs()) - before) / pictures])
    }
    const column = (index) => runs.map((run) => run[index].toFixed(1)).join(', ')
    rows[name] = { 'pictures a second': column(0), 'generations a second': column(1), 'CPU ms a picture': column(2) }
  }
  console.table(rows)
} finally {
  await browser.close()
  await server.stop?.()
}

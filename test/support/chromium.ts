import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)))
  const path = process.env.CHROMIUM ?? onPath.find(existsSync)
  if (!path) throw new Error('No chromium on PATH. Install it, or set CHROMIUM to its path.')
  return path
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] })

/** The command on a terminal, which util-linux's `script` gives it. */

import { once } from 'node:events'
import { census, readUniverse } from 'edgelife'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { Player } from '../../worker/cli/play/player.ts'
import { files, readText, shell, start, write } from './support.ts'

/** Chaos on a torus, which would take years. */
const ENDLESS = '--soup 1 --rule B2/S --grid T100,100'

/** A cell with one live neighbour and three empty ones is born, and dies in two steps. */
const RESTLESS = `@RULE Restless
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
0,1,0,0,0,1
1,a,b,c,d,2
2,a,b,c,d,0
`

function onTerminal(line) {
  const child = start('script', '--quiet', '--return', '--command', `stty cols 90 rows 20; ${line}`, '/dev/null')
  onTestFinished(() => void child.kill())
  const closed = once(child, 'close')
  let screen = ''
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text
  })
  return {
    async answer(prompt, keys) {
      await vi.waitFor(() => expect(screen).toMatch(prompt), 60_000)
      child.stdin.write(keys)
    },
    end: async () => ({ status: (await closed)[0], screen }),
  }
}

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  async function interrupted(flags, reply) {
    write('out.rle', 'as it was')
    const terminal = onTerminal(`exec edgelife evolve ${ENDLESS} -g 1e15 ${flags}`)
    await terminal.answer(/generation [\d,]+ of 1,000,000,000,000,000 \(0%\)/, '\x03')
    if (reply) await terminal.answer('[Y/n]', reply)
    const { status, screen } = await terminal.end()
    expect([status, readText('out.rle')]).toEqual([130, 'as it was'])
    return screen
  }

  it('a long run shows its progress, and Ctrl-C saves a generation from which it goes on exactly', async () => {
    const [, name, reached] = /To go on: edgelife evolve (stopped-at-(\d+)\.\w+)/.exec(
      await interrupted('-o out.rle', '\n'),
    )
    const until = `--until ${Number(reached) + 10}`
    expect(shell(`edgelife evolve ${name} ${until}`)).toEqual(shell(`edgelife evolve ${ENDLESS} ${until}`))
  })

  it.each(['--rule-file restless.rule', '--rule B2/SHistory --history'])(
    'Ctrl-C saves the states and the rule of %s',
    async (rule) => {
      write('restless.rule', RESTLESS)
      const run = `--soup 1 --grid T101,103 ${rule}`
      const terminal = onTerminal(`exec edgelife evolve ${run} -g 1e15 < /dev/null`)
      await terminal.answer('(0%)', '\x03')
      const [, name, reached] = /To go on: edgelife evolve (stopped-at-(\d+)\.\w+)/.exec((await terminal.end()).screen)
      const until = `--until ${Number(reached) + 10} --format points`
      const resumed = shell(`edgelife evolve ${name} ${until}`)
      expect(resumed.stdout).toMatch(/^\d+ \d+ 2$/m)
      expect(resumed).toEqual(shell(`edgelife evolve ${run} ${until}`))
    },
  )

  it.each(['n\n', '\x03'])('the reply %j saves nothing', async (reply) => {
    await interrupted('-o out.rle', reply)
    expect(files()).toEqual(['out.rle'])
  })

  it('saves without asking where it cannot ask, although the signal comes twice', async () => {
    const terminal = onTerminal(`exec timeout --foreground 600 edgelife evolve ${ENDLESS} -g 1e15 < /dev/null`)
    await terminal.answer('(0%)', '\x03')
    const { status, screen } = await terminal.end()
    expect([status, files()]).toEqual([130, [/edgelife evolve (\S+) --until/.exec(screen)[1]]])
  })

  it('--partial answers for the generation reached', async () => {
    await interrupted('--partial -o part.json')
    const { complete, generation, remaining } = JSON.parse(readText('part.json'))
    expect([complete, generation + remaining]).toEqual([false, 1e15])
  })

  it('a census shows its progress, and goes on after Ctrl-C to the same result', async () => {
    const terminal = onTerminal('exec edgelife census --seed k_abc --count 1e9 --threads 2 -o out.csv')
    await terminal.answer(/[1-9][\d,]* of 1,000,000,000 soups \(0%\), [\d,]+ a second/, '\x03')
    const { status, screen } = await terminal.end()
    expect([status, files()]).toEqual([130, [/To go on: edgelife census (\S+)/.exec(screen)[1]]])
    const saved = JSON.parse(readText('stopped-census.json'))
    const count = saved.tally.soups + 50
    write('shorter.json', JSON.stringify({ ...saved, range: { ...saved.range, count } }))
    expect(JSON.parse(shell('edgelife census shorter.json --json').stdout)).toEqual(census({ seed: 'k_abc', count }))
  })

  it('play hears keys after a pattern on standard input, and gives the terminal back', async () => {
    const terminal = onTerminal("echo '3o!' | edgelife play - --paused; stty -a")
    await terminal.answer('generation 0  population 3  paused', 'n')
    await terminal.answer('generation 1  ', 'q')
    const { screen } = await terminal.end()
    expect(screen.split('\x1b[?25h\x1b[?1049l')[1]).toMatch(/ icanon .* echo /s)
  })
})

describe('the player', () => {
  const playing = (pattern, step = 1n) => new Player(readUniverse({ pattern }), { step, speed: 60, isPaused: false })
  const picture = (player) => player.frame(5, 4).slice(0, 2)

  it('draws two cells in each character', () => {
    expect(picture(playing('bo$2bo$3o!'))).toEqual(['  ▄', ' ▄▄█'])
  })

  it.each([
    [24, '\x1b[0;38;2;0;128;255;48;2;255;128;0m▀\x1b[0;38;2;255;128;0m█\x1b[m'],
    [8, '\x1b[0;38;5;33;48;5;208m▀\x1b[0;38;5;208m█\x1b[m'],
    [4, '\x1b[0;34;41m▀\x1b[0;31m█\x1b[m'],
    [1, '██'],
  ])('draws states in the colours that %d bits allow', (depth, line) => {
    const wire = readUniverse({
      board: [
        [1, 3],
        [3, 3],
      ],
      rule: 'WireWorld',
    })
    expect(new Player(wire, { step: 1n, speed: 60, isPaused: true }, depth).frame(2, 3)[0]).toBe(line)
  })

  it('follows a spaceship until it is moved by hand', () => {
    const player = playing('glider', 4000n)
    const first = picture(player)
    const after = (key) => {
      player.press(key)
      player.tick()
      return picture(player)
    }
    expect([after(']'), after('left'), after('f')]).toEqual([first, ['', ''], first])
    expect(player.frame(80, 4)[2]).toContain('generation 24,000 ')
  })
})

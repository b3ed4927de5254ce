import '../player/life-player.ts'
import { loadBrowserEngine } from '../player/extras/index.ts'
import type { LifePlayer } from '../player/life-player.ts'
import { byId, write } from './dom.ts'
import { Clipboard } from './editor/clipboard.ts'
import { watchCommands } from './editor/commands.ts'
import { Editor } from './editor/editor.ts'
import { watchPointer } from './editor/pointer.ts'
import { Saver } from './model/saving.ts'
import { Session } from './model/session.ts'
import { report, setUpNotice } from './notice.ts'
import { setFullScreen, setUpFullScreen, toggleFullScreen } from './panels/board.ts'
import { setUpGraph } from './panels/graph.ts'
import { setUpIdentify } from './panels/identify.ts'
import { setUpJob } from './panels/job.ts'
import { setUpJump } from './panels/jump.ts'
import { setUpLibrary } from './panels/library.ts'
import { openFile } from './panels/opening.ts'
import { setUpPalette } from './panels/palette.ts'
import { paste, setUpPatterns } from './panels/patterns.ts'
import { setUpSharing } from './panels/sharing.ts'
import { setUpTools } from './panels/tools.ts'
import { setUpTransport } from './panels/transport.ts'
import { setUpWorld } from './panels/world.ts'
import { startWorker } from './worker/client.ts'

const player = byId<LifePlayer>('player')
await player.ready

const session = new Session(player)
const saver = new Saver(session, (warning) => write('unsaved', warning))
const editor = new Editor(session)
const clipboard = new Clipboard(editor)
const pasteText = (text: string | undefined): Promise<void> => paste(editor, clipboard, text, saver.isOnDemo)

setUpNotice()
setUpFullScreen()
for (const setUp of [setUpTransport, setUpJump, setUpJob, setUpGraph, setUpIdentify, setUpSharing]) setUp(session)
setUpWorld(editor)
setUpPalette(editor)
setUpPatterns(editor, pasteText)
setUpTools(editor, (text) => openFile(editor, text).catch(report))
watchPointer(editor)
watchCommands(editor, {
  clipboard,
  paste: pasteText,
  openLibrary: setUpLibrary(editor),
  toggleFullScreen,
  leaveFullScreen: () => setFullScreen(false),
})

saver.open()
byId('playground').inert = false

// Both are fetched now, so that they are here if the connection is cut.
startWorker()
loadBrowserEngine(location.origin)

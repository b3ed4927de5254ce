/**
 * The search page. The address names the search that is shown, the browser's storage has its census, and the history
 * entry says whether it was running here. So a reload or Back goes on, but a link never takes a visitor's cores unasked.
 */

import '../player/worker/no-eval.ts'
import type { Census } from 'edgelife'
import { grouped } from '../player/geometry.ts'
import { byId, make, onSubmit, write } from '../playground/dom.ts'
import { Findings } from './findings.ts'
import { checked, fill, lock, offerServer, setUpForm, typedPlan } from './form.ts'
import { prepare, runInBrowser } from './in-browser.ts'
import { areSearchesOpen, followOnServer, startOnServer } from './on-server.ts'
import { DEFAULT_PLAN, nameOf, newSeed, type Plan, planIn, queryOf } from './plan.ts'
import type { Listener, Run } from './run.ts'
import * as storage from './storage.ts'

const SAVE_MS = 2000

/** The speed is that of about so long. */
const RATE_MS = 10_000

const UNSAVED =
  'This browser cannot keep the census, so download it before you leave. Removing other searches may help.'

const findings = new Findings()
let search: storage.Saved | undefined
let run: Run | undefined
let isStarting = false
let shownQuery = location.search

const emptyCensus = ({ seed, rule, symmetry }: Plan): Census => ({
  seed,
  rule,
  symmetry,
  soups: 0,
  census: [],
  unsettled: [],
  unsettledCount: 0,
})

const isShown = (plan: Plan): boolean => !!search && nameOf(search.plan) === nameOf(plan)

function save(): void {
  if (!search) return
  search = { ...search, savedAt: Date.now() }
  write('unsaved', storage.write(search) ? '' : UNSAVED)
}

function showControls(): void {
  const plan = typedPlan()
  const goesOn = isShown(plan) && plan.where === 'browser' && (search?.census.soups ?? 0) < plan.count
  lock(!!run || isStarting)
  write('run', run ? 'Stop' : goesOn ? 'Continue' : 'Start')
  byId('run').ariaBusy = isStarting ? 'true' : null
}

function showRest({ plan, census, ending }: storage.Saved): void {
  const done = 'Done. For more, raise the number of soups or take a new seed.'
  write(
    'state',
    census.soups >= plan.count ? done : `Stopped after ${grouped(census.soups)} of ${grouped(plan.count)} soups.`,
  )
  write('fault', ending ?? '')
}

function listOthers(): void {
  const others = storage.list().filter(({ plan }) => !isShown(plan))
  const itemOf = ({ plan, census, id }: storage.Saved): HTMLElement => {
    const title = `${plan.rule}, ${plan.symmetry}, seed ${plan.seed}`
    const remove = make('button', { type: 'button', ariaLabel: `Remove ${title}`, hidden: !!id }, 'Remove')
    remove.onclick = () => {
      storage.remove(plan)
      listOthers()
      ;(byId('earlier-searches').querySelector('a') ?? byId('run')).focus()
    }
    const facts = ` ${grouped(census.soups)} soups${plan.where === 'server' ? ' on the server' : ''} `
    return make(
      'li',
      {},
      make('a', { href: queryOf(plan) }, title),
      make('span', { className: 'quiet' }, facts),
      remove,
    )
  }
  byId('earlier').hidden = others.length === 0
  byId('earlier-searches').replaceChildren(...others.map(itemOf))
}

function listen(from: storage.Saved): Listener {
  // A search on the server may have come far while the page was away, so its first answer is no measure of speed.
  const marks = from.id ? [] : [{ at: performance.now(), soups: from.census.soups }]
  return {
    says: (state) => write('state', state),
    grew(census) {
      search = { ...(search ?? from), census }
      findings.show(census, from.plan.count)
      const at = performance.now()
      while (marks.length > 1 && at - marks[1].at > RATE_MS) marks.shift()
      const [first] = marks
      if (first && at > first.at)
        write('rate', grouped(Math.round((1000 * (census.soups - first.soups)) / (at - first.at))))
      marks.push({ at, soups: census.soups })
      if (Date.now() - search.savedAt > SAVE_MS) save()
    },
    ended(ending) {
      run = undefined
      search = { ...(search ?? from), id: undefined, ending: from.id && ending }
      history.replaceState(null, '')
      save()
      showRest({ ...search, ending })
      showControls()
    },
  }
}

function leave(): void {
  run?.leave()
  if (run) save()
  run = undefined
}

function show(saved: storage.Saved | undefined, runsHere: boolean): void {
  search = saved
  shownQuery = location.search
  findings.clear()
  for (const id of ['state', 'fault']) write(id, '')
  write('rate', '–')
  if (saved) {
    const { plan, census, id } = saved
    findings.show(census, plan.count)
    if (id) run = followOnServer(id, census.soups, listen(saved))
    else if (runsHere && plan.where === 'browser' && census.soups < plan.count)
      run = runInBrowser(plan, census, listen(saved))
    else showRest(saved)
  }
  listOthers()
  showControls()
}

/** The furthest that is known of a plan's search, from this page or from storage. */
function known(plan: Plan): storage.Saved | undefined {
  const stored = storage.read(plan)
  const saved = search && isShown(plan) && search.census.soups >= (stored?.census.soups ?? 0) ? search : stored
  return saved && plan.where === 'browser' ? { ...saved, plan } : saved
}

async function start(): Promise<void> {
  const plan = checked(typedPlan())
  let saved = known(plan)
  // A search on the server cannot be taken further, but one that has these very soups need not run again.
  if (plan.where === 'server' && !saved?.id && saved?.census.soups !== plan.count) {
    isStarting = true
    showControls()
    const id = await startOnServer(plan).finally(() => {
      isStarting = false
    })
    saved = { plan, census: emptyCensus(plan), id, savedAt: 0 }
  }
  leave()
  const isAnother = !!search && !isShown(plan)
  history[isAnother ? 'pushState' : 'replaceState']({ runsHere: true }, '', queryOf(saved?.plan ?? plan))
  fill(saved?.plan ?? plan)
  show(saved ?? { plan, census: emptyCensus(plan), savedAt: 0 }, true)
  save()
}

function open(): void {
  leave()
  const linked = planIn(location.search)
  const plan = linked ?? storage.list()[0]?.plan ?? { ...DEFAULT_PLAN, seed: newSeed() }
  const saved = known(plan)
  if (saved && !linked) history.replaceState(null, '', queryOf(plan))
  fill(saved?.plan ?? plan)
  show(saved, history.state?.runsHere === true)
}

setUpForm()
onSubmit('plan', () => {
  if (run) return run.stop()
  if (isStarting) return
  start().catch((error: Error) => {
    write('fault', error.message)
    showControls()
  })
})
byId('plan').addEventListener('input', showControls)

addEventListener('popstate', () => {
  // A link to a place on this page makes an entry too.
  if (location.search !== shownQuery) open()
  else if (run) history.replaceState({ runsHere: true }, '')
})
addEventListener('pagehide', leave)
addEventListener('pageshow', ({ persisted }) => persisted && open())
// A phone may drop a hidden page without any other event.
document.addEventListener('visibilitychange', () => run && save())

open()
byId('plan').inert = false
prepare()
areSearchesOpen().then((isOpen) => isOpen && offerServer())

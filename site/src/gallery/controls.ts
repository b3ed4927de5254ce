/** The gallery's filter, and its switch for the animations. */

/** Case, accents and apostrophes do not matter, and hyphens are spaces. */
const plain = (text: string): string =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[\s_-]+/g, ' ')

/** Each word may be a plural, and a name may be typed with more or fewer spaces than it has. */
function matcherOf(query: string): (text: string) => boolean {
  const words = plain(query)
    .split(' ')
    .map((word) => word.replace(/(?<=.{3})(?:[iv]es|(?<=x|ch|sh)es|s)$/, ''))
  return (text) => words.every((word) => text.includes(word)) || text.replaceAll(' ', '').includes(words.join(''))
}

/** The filter lives in the address as `q`, so that a reload, Back and a copied link all show the same cards. */
export function connectFilter(input: HTMLInputElement, count: HTMLOutputElement): void {
  const sections = [...document.querySelectorAll<HTMLElement>('[data-kind]')].map((section) => ({
    section,
    link: document.querySelector<HTMLElement>(`main nav a[href="#${section.querySelector('h2')?.id}"]`),
    cards: [...section.querySelectorAll('li')].map((card) => ({
      card,
      text: plain(`${card.textContent} ${card.dataset.also}`),
    })),
  }))

  function show(): void {
    const matches = matcherOf(input.value)
    let found = 0
    for (const { section, link, cards } of sections) {
      for (const { card, text } of cards) card.hidden = !matches(text)
      const shown = cards.filter(({ card }) => !card.hidden).length
      section.hidden = shown === 0
      if (link) link.hidden = section.hidden
      found += shown
    }
    count.value = found === 1 ? '1 pattern' : `${found || 'No'} patterns`
  }

  function writeAddress(hash: string): void {
    const query = input.value ? `?${new URLSearchParams({ q: input.value })}` : ''
    history.replaceState(history.state, '', location.pathname + query + hash)
  }

  function readAddress(): void {
    input.value = new URLSearchParams(location.search).get('q') ?? ''
    show()
    const target = document.getElementById(location.hash.slice(1))
    if (!target?.closest('[hidden]')) return
    // A link to one pattern wins over a filter that would hide it.
    input.value = ''
    show()
    writeAddress(location.hash)
    target.scrollIntoView()
  }

  input.addEventListener('input', () => {
    show()
    writeAddress('')
  })
  for (const event of ['pageshow', 'popstate']) addEventListener(event, readAddress)
  // What was typed before this script came is kept.
  if (input.value && !location.search) writeAddress(location.hash)
  readAddress()
}

/** Until the switch is used, each picture's own media query decides, so that it needs no script. */
export function connectMotion(checkbox: HTMLInputElement): void {
  checkbox.checked = matchMedia('(prefers-reduced-motion: no-preference)').matches
  checkbox.addEventListener('change', () => {
    for (const source of document.querySelectorAll('source')) source.media = checkbox.checked ? 'all' : 'not all'
  })
}

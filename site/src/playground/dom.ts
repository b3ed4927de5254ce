/** Finding and making elements. Text only ever goes in as text, since much of it is the caller's. */

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const element = document.getElementById(id)
  if (!element) throw new Error(`The page has no element with the id "${id}".`)
  return element as Found
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

/** Writing the same text again would have a screen reader say it again. */
export function write(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text
}

export const onClick = (id: string, act: () => unknown): void => byId(id).addEventListener('click', act)

export function onSubmit(id: string, act: () => unknown): void {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault()
    act()
  })
}

/** Marks a button as working, which the stylesheet shows, for as long as its call lasts. */
export async function whileBusy(id: string, work: () => Promise<void>): Promise<void> {
  const button = byId(id)
  button.ariaBusy = 'true'
  try {
    await work()
  } finally {
    button.ariaBusy = null
  }
}

/** Long enough for the browser to have read the file. */
const DOWNLOAD_MS = 60_000

export function saveFile(contents: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([contents]))
  make('a', { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS)
}

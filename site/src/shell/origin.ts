/** Examples are written against `npm start`. A build that is given an origin puts that in its place. */
export const EXAMPLE_ORIGIN = 'http://127.0.0.1:8787'

/** Points the page's code blocks, and what their buttons copy, at the server that the reader is using. */
export function showOwnOrigin(): void {
  const built = import.meta.env.SITE ? new URL(import.meta.env.SITE).origin : EXAMPLE_ORIGIN
  const own = (text: string): string => text.replaceAll(built, location.origin)
  for (const block of document.querySelectorAll('main pre')) {
    const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT)
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      if (text.nodeValue?.includes(built)) text.nodeValue = own(text.nodeValue)
    }
  }
  for (const button of document.querySelectorAll<HTMLElement>('button[data-code]')) {
    button.dataset.code = own(button.dataset.code ?? '')
  }
}

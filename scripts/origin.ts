/** A host's name or address, and nothing that would need escaping in a page or a shell's quotes. */
const HOST = /^[\w.:[\]-]+$/

/**
 * The origin at which the site will be served, from the variable EDGELIFE_ORIGIN; undefined if that is unset or empty.
 * @throws if it is anything but a scheme, a host and perhaps a port.
 */
export function deployedOrigin(setting = process.env.EDGELIFE_ORIGIN): string | undefined {
  if (!setting) return undefined
  const url = URL.parse(setting)
  if (url && /^https?:$/.test(url.protocol) && HOST.test(url.host) && url.href === `${url.origin}/`) return url.origin
  throw new Error(
    `EDGELIFE_ORIGIN is ${JSON.stringify(setting)}. Set it to a scheme and a host with no path, such as https://life.example.com.`,
  )
}

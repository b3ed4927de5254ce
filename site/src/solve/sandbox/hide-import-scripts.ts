/**
 * Pyodide refuses a worker in which `importScripts` works, since it would import its own parts as modules. Here they
 * are bundled, and Chromium starts no module worker in a frame with an opaque origin. Import this before Pyodide.
 */

Object.defineProperty(globalThis, 'importScripts', { value: undefined })

/**
 * The whole storage of three jobs, as the Durable Object of commit e822719 wrote it in workerd, with the fields that
 * started them. Never change these: add a later release's beside them.
 */

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))

export const ON_THE_PLANE = {
  fields: {
    pattern: '#N R-pentomino\n#C Kept with the job\n#CXRLE Gen=7\nx = 3, y = 3\nb2o$2o$bo!',
    generations: 3000,
    format: 'rle',
  },
  entries: {
    job: {
      status: 'running',
      start: 7n,
      target: 3007n,
      generation: 187n,
      population: 152n,
      allowance: { total: 600000000000, slice: 100000 },
      spent: 110174,
      pace: { slices: 1, length: 1 },
      attempts: 0,
    },
    presentation: {
      kind: 'file',
      notes: { name: 'R-pentomino', comments: ['Kept with the job'] },
      format: 'rle',
      window: undefined,
      partial: undefined,
      integers: 'auto',
    },
    state: {
      header: {
        version: 1,
        rule: 'B3/S23',
        grid: { topology: 'infinite' },
        generation: 187n,
        root: 176,
        level: 9,
        x: -236n,
        y: -236n,
      },
      bytes: 720,
    },
    'state/0': bytesOf(`
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADAAYAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgAAAAA
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAGAAUAAwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgACA
      AAAAAAAAAAAAAAAAAAAAAAAAAACAAYABAAAAAAEAAQAAAAAAAAAAAAAAAAAAABQAAAAcAAAAJAAAACwAAAAAAAAAAAAAQACgAGAAAAAAABgD
      HAIMCAwjACYADgAwAAAAAAAAAACAAEAAjASCtAygAKABAAcHBgIDhgPgA2YDAAAkACRgHMAAgAAAAIAAAADAAAAAAAAAAAAAAAAAAACKAAAA
      AAAAAAAAAAAAAAEAAQAAAAAAAAAAAAAAAAAAADgAAABAAAAASAAAAFAAAAAAAAAAEAAAADQAAABYAAAAAAAAAAAAAAAAAAAAXAAAAAAAAAAA
      AAAAAAAAAGAAAAAAAAAABwAHAAwAAwAFAE0B1gDYACAAAAAAAAAAAAAAAGgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAHAAAAAAAAAAAAAAAAAA
      AAB0AAAAAAAAAAAAAAAAAAAAeAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQACAAOAAAAACAAAAAAAAAAAAAAACIAAAAAAAA
      AAAAAAAAAAAAAAAAAIwAAAAAAAAAAAAAAAAAAACQAAAAAAAAAAAAAACAAgADAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAJgAAAAAAAAA
      AAAAAAAAAACgAAAAAAAAAAAAAAAAAAAApAAAAAAAAAAAAAAAAAAAAKgAAAAAAAAAAAAAAAAAAABkAAAAfAAAAJQAAACsAAAA`),
  },
}

export const ON_A_TORUS = {
  fields: {
    pattern: 'glider',
    grid: 'T100,101',
    generations: '1000000000000000000000000000001',
    format: 'points',
    integers: 'string',
  },
  entries: {
    job: {
      status: 'running',
      start: 0n,
      target: 1000000000000000000000000000001n,
      generation: 1258n,
      population: 5n,
      allowance: { total: 600000000000, slice: 1000000 },
      spent: 1006188,
      pace: { slices: 1, length: 1 },
      attempts: 0,
    },
    landmark: {
      header: {
        version: 1,
        rule: 'B3/S23',
        grid: { topology: 'torus', width: 100, height: 101 },
        generation: 1258n,
        root: 40,
        level: 7,
        x: 0n,
        y: 0n,
      },
      bytes: 176,
    },
    'landmark/0': bytesOf(`
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAgAAAAAAAAAAAAAAAAAAAAAAA
      AAAAAAAAAAAAAQABAAEAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAYAAAAAAAAAAAAAAAcAAAAAAAAACAA
      AAAkAAAAAAAAAAAAAAA=`),
    presentation: {
      kind: 'file',
      notes: {
        name: 'glider',
        author: 'Richard Guy',
        comments: ['The smallest spaceship: five cells that move one step diagonally every four generations.'],
      },
      format: 'points',
      window: undefined,
      partial: undefined,
      integers: 'string',
    },
    state: {
      header: {
        version: 1,
        rule: 'B3/S23',
        grid: { topology: 'torus', width: 100, height: 101 },
        generation: 1258n,
        root: 40,
        level: 7,
        x: 0n,
        y: 0n,
      },
      bytes: 176,
    },
    'state/0': bytesOf(`
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAgAAAAAAAAAAAAAAAAAAAAAAA
      AAAAAAAAAAAAAQABAAEAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAYAAAAAAAAAAAAAAAcAAAAAAAAACAA
      AAAkAAAAAAAAAAAAAAA=`),
  },
}

export const OUT_OF_WORK = {
  fields: { pattern: 'glider', grid: 'T100,101', generations: '1e30' },
  entries: {
    job: {
      status: 'failed',
      start: 0n,
      target: 1000000000000000000000000000000n,
      generation: 1258n,
      population: 5n,
      allowance: { total: 1000000, slice: 1000000 },
      spent: 1006188,
      pace: { slices: 0, length: 1 },
      attempts: 0,
      failure: {
        code: 'budget-exceeded',
        detail:
          "The job's work budget of 1000000 ran out at generation 1258. Get its result with partial=true and go on from there, or ask for less.",
      },
      expiresAt: 1798276663956,
    },
    presentation: {
      kind: 'file',
      notes: {
        name: 'glider',
        author: 'Richard Guy',
        comments: ['The smallest spaceship: five cells that move one step diagonally every four generations.'],
      },
      format: undefined,
      window: undefined,
      partial: undefined,
      integers: 'auto',
    },
    state: {
      header: {
        version: 1,
        rule: 'B3/S23',
        grid: { topology: 'torus', width: 100, height: 101 },
        generation: 1258n,
        root: 40,
        level: 7,
        x: 0n,
        y: 0n,
      },
      bytes: 176,
    },
    'state/0': bytesOf(`
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAgAAAAAAAAAAAAAAAAAAAAAAA
      AAAAAAAAAAAAAQABAAEAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAYAAAAAAAAAAAAAAAcAAAAAAAAACAA
      AAAkAAAAAAAAAAAAAAA=`),
  },
}

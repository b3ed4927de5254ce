/** The pictures that the manual shows, by their file's name. */
export const SAMPLE_PICTURES = {
  'sample-default.svg': { path: '/v1/render.svg?pattern=gosper-glider-gun&start=120', alt: 'A gun and four gliders' },
  'sample-colours.png': {
    path: '/v1/render.png?pattern=pulsar&foreground=navy&background=ffe9b0',
    alt: 'A pulsar, navy on yellow',
  },
  'sample-far.png': {
    path: '/v1/render.png?pattern=max&start=1e9',
    alt: 'The diamond that the space filler Max has filled after a billion generations',
  },
}

/** Those that stand alone in the text, as wide as they are drawn. */
export const FIGURES = {
  'sample-strip.svg': {
    path: '/v1/strip.svg?pattern=glider',
    alt: 'Five generations of a glider, which has moved by one cell',
  },
  'sample-changes.svg': {
    path: '/v1/strip.svg?pattern=toad&count=3&changes=next&neighbours=true',
    alt: "A toad's generations. Each cell shows its number of neighbours, and is coloured if it is about to change.",
  },
  'sample-states.svg': {
    path: '/v1/strip.svg?soup=1&rule=345/2/6&count=4&step=6',
    alt: 'A soup under a Generations rule with six states. Live cells are blue, and leave trails from orange to violet.',
  },
  'sample-chart.svg': {
    path: '/v1/chart.svg?pattern=r-pentomino&count=1200',
    alt: "The R-pentomino's population, which peaks at 319 and ends at 116",
  },
}

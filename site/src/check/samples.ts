/** Wrong answers to try the checker on, each printed as another language would. Only one mistake gives each. */
export const SAMPLES = [
  {
    name: 'In place, in JavaScript',
    edges: 'dead',
    generations: '1',
    board: '[ [ 0, 0, 0, 0, 0 ],\n  [ 0, 0, 0, 1, 0 ],\n  [ 1, 0, 1, 1, 1 ],\n  [ 0, 0, 1, 1, 0 ] ]',
    actual: '[ [ 0, 0, 0, 0, 0 ],\n  [ 0, 0, 1, 0, 0 ],\n  [ 0, 1, 0, 0, 0 ],\n  [ 0, 0, 1, 0, 0 ] ]',
  },
  {
    name: 'An edge, in Python',
    edges: 'dead',
    generations: '1',
    board: '[[1, 0, 1, 0, 0],\n [0, 0, 0, 0, 0],\n [0, 1, 1, 0, 0],\n [0, 1, 0, 0, 1]]',
    actual: '[[1, 1, 0, 0, 0],\n [0, 0, 1, 0, 0],\n [1, 1, 1, 0, 0],\n [1, 1, 1, 0, 0]]',
  },
  {
    name: 'The kata, in Go',
    edges: 'infinite',
    generations: '1',
    board: '[[1 0 0] [0 1 1] [1 1 0]]',
    actual: '[[0 0 0 0 0] [0 0 1 0 0] [0 0 0 1 0] [0 1 1 1 0] [0 0 0 0 0]]',
  },
]

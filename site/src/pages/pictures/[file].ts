/** The gallery's and the manual's pictures. They are drawn at build time, so that looking at them runs no Worker. */

import type { APIRoute, GetStaticPaths } from 'astro'
import { listPatterns } from 'edgelife'
import { filesOf, PICTURE_SIZE, startOf } from '../../gallery/pictures.ts'
import { ask } from '../../manual/ask.ts'
import { FIGURES, SAMPLE_PICTURES } from '../../manual/sample-pictures.ts'

export const getStaticPaths: GetStaticPaths = () => [
  ...Object.entries({ ...SAMPLE_PICTURES, ...FIGURES }).map(([file, { path }]) => ({
    params: { file },
    props: { path },
  })),
  ...listPatterns('', { allRules: true }).flatMap((pattern) =>
    Object.values(filesOf(pattern)).map((file) => ({
      params: { file },
      props: {
        path: `/v1/render.${file.split('.').at(-1)}?pattern=${pattern.name}&size=${PICTURE_SIZE}&start=${startOf(pattern, file)}`,
      },
    })),
  ),
]

export const GET: APIRoute<{ path: string }> = ({ props }) => ask(props.path)

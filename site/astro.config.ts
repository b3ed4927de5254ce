import { fileURLToPath } from 'node:url'
import starlight from '@astrojs/starlight'
import { defineConfig } from 'astro/config'
import { deployedOrigin } from '../scripts/origin.ts'
import { markdownPages } from './src/shell/markdown-pages.ts'
import { scriptHashes } from './src/shell/script-hashes.ts'
import { siteOrigin } from './src/shell/site-origin.ts'

const workerFile = (name: string): string => fileURLToPath(new URL(`../worker/${name}`, import.meta.url))

export default defineConfig({
  cacheDir: '../node_modules/.astro',
  // Astro's default follows JSX, where a line break before a link swallows the space.
  compressHTML: true,
  vite: {
    cacheDir: '../node_modules/.vite-site',
    // Otherwise the package's name finds build/package where that exists, and it may be older than the source.
    resolve: {
      alias: [
        { find: /^edgelife$/, replacement: workerFile('library.ts') },
        { find: /^edgelife\/app$/, replacement: workerFile('app.ts') },
      ],
    },
    // Small scripts and fonts stay files, which a content security policy can allow by their origin.
    build: { assetsInlineLimit: 0 },
  },
  integrations: [
    siteOrigin(deployedOrigin()),
    scriptHashes,
    markdownPages(deployedOrigin()),
    starlight({
      title: 'Edgelife',
      description: "Conway's Game of Life as a service: any pattern, any generation, exact, from one URL.",
      titleDelimiter: '·',
      disable404Route: true,
      routeMiddleware: './src/manual/contents.ts',
      customCss: [
        '@fontsource-variable/atkinson-hyperlegible-next/wght.css',
        '@fontsource-variable/atkinson-hyperlegible-next/wght-italic.css',
        '@fontsource-variable/bricolage-grotesque/wght.css',
        '@fontsource-variable/jetbrains-mono/wght.css',
        './src/styles/theme.css',
        './src/styles/shell.css',
      ],
      components: {
        Banner: './src/shell/narrow-links.astro',
        Head: './src/shell/head.astro',
        Hero: './src/front/hero.astro',
        SiteTitle: './src/shell/logo.astro',
        SocialIcons: './src/shell/main-links.astro',
      },
      expressiveCode: {
        themes: ['everforest-dark', 'everforest-light'],
        useStarlightUiThemeColors: true,
        // Calls and their answers wrap, so that they can be read whole on a phone.
        defaultProps: { overridesByLang: { sh: { frame: 'none' }, 'sh,json': { wrap: true, hangingIndent: 2 } } },
        styleOverrides: { borderRadius: '0.5rem', frames: { frameBoxShadowCssValue: 'none' } },
      },
      sidebar: [
        { label: 'Playground', link: '/playground/' },
        { label: 'Gallery', link: '/gallery/' },
        { label: 'Soup search', link: '/search/' },
        { label: 'Check your solution', link: '/check/' },
        { label: 'Tutorial', items: [{ autogenerate: { directory: 'tutorial' } }] },
        { label: 'Manual', items: [{ autogenerate: { directory: 'manual' } }] },
      ],
    }),
  ],
})

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const SERVER_TAG = /\s*<meta name="tidemark-server" \/>/;

const foldersWith = (parent: string, file: string) =>
  readdirSync(parent).filter((folder) => existsSync(`${parent}/${folder}/${file}`));

/** The routes that take no parameter, and each lab's. */
const fixedPages = () => [
  ...foldersWith('src/app', 'route.ts').flatMap((folder) =>
    [...readFileSync(`src/app/${folder}/route.ts`, 'utf8').matchAll(/path: '\/([\w/-]+)'/g)].map(
      (found) => found[1],
    ),
  ),
  ...foldersWith('src/labs', 'about.ts').map((kind) => `lab/${kind}`),
];

/**
 * The lab server sends `app.html` for every page. A static host has no such rule, so each page
 * gets an `index.html` of its own, whose base leads back up to wherever the site was put.
 */
export function sitePages(morePages: () => string[] = () => []): Plugin {
  return {
    name: 'site-pages',
    enforce: 'post',
    applyToEnvironment: ({ name }) => name === 'client',
    transformIndexHtml: (html, { server }) =>
      server && process.env.TIDEMARK_STATIC ? html.replace(SERVER_TAG, '') : html,
    generateBundle(_options, bundle) {
      const index = bundle['index.html'];
      if (index?.type !== 'asset') return;
      const served = String(index.source);
      const standalone = (base: string) =>
        served.replace(SERVER_TAG, '').replace('<base href="/"', `<base href="${base}"`);

      this.emitFile({ type: 'asset', fileName: 'app.html', source: served });
      index.source = standalone('./');
      for (const page of new Set([...fixedPages(), ...morePages()])) {
        const source = standalone('../'.repeat(page.split('/').length));
        this.emitFile({ type: 'asset', fileName: `${page}/index.html`, source });
      }
    },
  };
}

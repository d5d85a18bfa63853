import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';

/** Python is most of the site's weight, and the fonts for other scripts are seldom drawn. */
const ON_USE = /^assets\/(pyodide|python_stdlib|inter-(?!latin-wght))/;
/** The service worker makes every page from the first, and the rest is not for browsers. */
const NEVER = /\/index\.html$|^app\.html$|^service-worker\.js$|(^|\/)\.|\.(br|gz|map)$/;

/** Writes the static site's service worker, with the list of what it keeps. */
export function offline(): Plugin {
  return {
    name: 'offline',
    applyToEnvironment: ({ name }) => name === 'client',
    writeBundle({ dir = '' }) {
      const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => relative(dir, join(parentPath, name)).replaceAll(sep, '/'))
        .filter((path) => !NEVER.test(path))
        .sort();
      const version = createHash('sha256');
      for (const path of paths)
        version.update(path.startsWith('assets/') ? path : readFileSync(join(dir, path)));
      const lists = {
        VERSION: version.digest('hex').slice(0, 16),
        AHEAD: paths.filter((path) => !ON_USE.test(path)),
        ON_USE: paths.filter((path) => ON_USE.test(path)),
      };
      const constants = Object.entries(lists).map(
        ([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`,
      );
      const worker = readFileSync('src/app/offline/service-worker.js', 'utf8');
      writeFileSync(join(dir, 'service-worker.js'), constants.join('') + worker);
    },
  };
}

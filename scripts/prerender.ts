import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';

const SITE = 'dist/site';
/** A module that is a promise which never settles. */
const NEVER_ARRIVES = 'data:text/javascript,export function then(){}';

/** Builds the code that draws a lesson's first step in Node, and puts that step into each lesson's static page. */
export function prerender(): Plugin {
  return {
    name: 'prerender',
    enforce: 'pre',
    applyToEnvironment: ({ name }) => name === 'prerender',
    // The HTML is the page as it stands before any import() has come: no lab, editor or terminal.
    resolveId: (_source, _importer, { kind }) =>
      kind === 'dynamic-import' ? { id: NEVER_ARRIVES, external: true } : null,
    async writeBundle({ dir = '' }) {
      const { withLesson } = await import(pathToFileURL(resolve(dir, 'main.js')).href);
      for (const file of readdirSync(join(SITE, 'course/lessons'))) {
        const lesson = JSON.parse(readFileSync(join(SITE, 'course/lessons', file), 'utf8'));
        const page = join(SITE, 'lessons', lesson.id, 'index.html');
        writeFileSync(page, withLesson(readFileSync(page, 'utf8'), lesson, SITE));
      }
    },
  };
}

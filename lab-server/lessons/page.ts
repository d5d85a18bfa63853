import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyInstance } from 'fastify';
import type { Lesson } from '../../src/lesson/model';
import type { ServerOptions } from '../context';
import { siteDir, startPage } from '../http/site';
import type { Library } from './library';

/** `src/app/prerender/main.ts`, which is built with the site that it draws. */
interface Prerender {
  withLesson(page: string, lesson: Lesson, siteDir: string): string;
}

/** Sends a lesson's page with its first step already in it. */
export function serveLessonPages(app: FastifyInstance, library: Library, options: ServerOptions) {
  const prerender = pathToFileURL(join(options.packageDir, 'dist/prerender/main.js')).href;
  /** By the lesson's file, which the library makes anew when an author saves. */
  const pages = new WeakMap<object, { html: string; gzipped: Promise<Buffer> }>();

  app.get<{ Params: { id: string } }>('/lessons/:id', async ({ params, headers }, reply) => {
    const file = await library.file(`lessons/${params.id}.json`);
    const blank = await startPage(reply, options);
    if (!file) return blank;
    const { withLesson }: Prerender = await import(/* @vite-ignore */ prerender);
    if (!pages.has(file)) {
      const html = withLesson(blank, JSON.parse(file.json), siteDir(options));
      pages.set(file, { html, gzipped: promisify(gzip)(html) });
    }
    const { html, gzipped } = pages.get(file)!;
    reply.header('vary', 'accept-encoding');
    if (!headers['accept-encoding']?.includes('gzip')) return html;
    reply.header('content-encoding', 'gzip');
    return gzipped;
  });
}

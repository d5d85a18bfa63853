import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { ServerOptions } from '../context';
import { HttpError } from './errors';

const COMPRESSIBLE = /^text\/|javascript|json|svg|wasm|ttf/;
/** No empty or dotted folder, so a file has one spelling. */
const PLAIN_FILE = /^([\w-]+\/)*[\w$@-][\w$@.-]*\.\w+$/;
/** The static build's copy of the course has the teacher guides in it. The lessons feature answers there. */
const WITHHELD = /^course\//i;
const NEVER_A_PAGE = /^\/(api|assets)\//;

/** Compresses each file once, however many ask for it. */
function compressFiles(app: FastifyInstance) {
  const compressed = new Map<string, Promise<Buffer>>();
  app.addHook('onSend', async (request, reply, payload) => {
    const { etag, 'content-type': type } = reply.getHeaders();
    if (reply.statusCode !== 200 || !(payload instanceof Readable) || !COMPRESSIBLE.test(String(type))) {
      return payload;
    }
    reply.header('vary', 'accept-encoding');
    if (!request.headers['accept-encoding']?.includes('gzip')) return payload;
    const key = `${(request.params as { '*': string })['*']} ${etag}`;
    if (compressed.has(key)) payload.destroy();
    else compressed.set(key, buffer(payload).then(promisify(gzip)));
    reply.header('content-encoding', 'gzip').removeHeader('content-length');
    return compressed.get(key);
  });
}

/** Serves the built site: each file as it is, and the app's page for any other path. */
export async function serveSite(app: FastifyInstance, { packageDir, publicUrl }: ServerOptions) {
  const root = join(packageDir, 'dist/site');
  const base = `<base href="${new URL(`${publicUrl ?? 'http://localhost'}/`).pathname}"`;
  await app.register(fastifyStatic, { root, serve: false, index: false, cacheControl: false });
  compressFiles(app);

  app.get<{ Params: { '*': string } }>('/*', (request, reply) => {
    const path = request.params['*'];
    if (!PLAIN_FILE.test(path) || WITHHELD.test(path)) return reply.callNotFound();
    const isHashed = path.startsWith('assets/');
    return reply
      .header('cache-control', isHashed ? 'max-age=31536000, immutable' : 'no-cache')
      .sendFile(path);
  });

  app.setNotFoundHandler(async ({ method, url, headers }, reply) => {
    const [path] = url.split('?', 1);
    const wantsFile = /\.\w+$/.test(path) && !headers.accept?.includes('text/html');
    reply.header('cache-control', 'no-cache');
    if (!['GET', 'HEAD'].includes(method) || NEVER_A_PAGE.test(path) || wantsFile) {
      throw new HttpError(404, 'There is nothing at this address.');
    }
    const page = await readFile(join(root, 'app.html'), 'utf8');
    return reply.type('text/html; charset=utf-8').send(page.replace('<base href="/"', () => base));
  });
}

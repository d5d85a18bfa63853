import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { resolve } from 'node:path';

/** The built site as a plain file host serves it: under a base path, with no headers of ours. */
export async function staticHost(root = 'dist/site') {
  const asked: string[] = [];
  const host = Fastify({ forceCloseConnections: true });
  host.addHook('onRequest', async ({ url }) => void asked.push(url));
  await host.register(fastifyStatic, { root: resolve(root), prefix: '/school/time/', redirect: true });
  const origin = await host.listen({ host: '127.0.0.1', port: 0 });
  return { url: `${origin}/school/time/`, asked, close: () => host.close() };
}

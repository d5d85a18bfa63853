import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import type { ServerOptions } from '../../../lab-server/context';
import { startServer } from '../../../lab-server/server';
import { InputError } from '../../core/problem';

interface Flags extends Pick<ServerOptions, 'port' | 'host' | 'log'> {
  data?: string;
  lessons?: string;
}

function readPublicUrl(text = '') {
  if (!text) return undefined;
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).href.replace(/\/$/, '');
  throw new InputError('TIDEMARK_PUBLIC_URL must be a whole address, such as https://lab.example.edu.');
}

function localAddress(host: string, port: number) {
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

export async function serve({ data, lessons, ...flags }: Flags) {
  const options: ServerOptions = {
    ...flags,
    dataDir: resolve(data ?? envPaths('tidemark', { suffix: '' }).data),
    lessonsDir: lessons && resolve(lessons),
    // Once built, this module is in dist/cli.
    packageDir: resolve(fileURLToPath(import.meta.url), '../../..'),
    publicUrl: readPublicUrl(process.env.TIDEMARK_PUBLIC_URL),
    say: (line) => console.log(line),
  };
  const interrupted = new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  });

  const server = await startServer(options);
  options.say(`Tidemark is at ${localAddress(options.host, server.port)}`);
  options.say(`Its data is in ${options.dataDir}`);
  try {
    await Promise.race([interrupted, server.ready.then(() => interrupted)]);
  } finally {
    await server.close();
  }
  process.exit();
}

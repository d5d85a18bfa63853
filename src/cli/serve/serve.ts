import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ServerOptions } from '../../../lab-server/context';
import { startServer } from '../../../lab-server/server';
import { InputError } from '../../core/problem';
import { dataFolder } from '../data-folder';
import { greeting } from './greeting';

interface Flags extends Pick<
  ServerOptions,
  'port' | 'host' | 'log' | 'open' | 'maxLabs' | 'brokerPartitions'
> {
  data?: string;
  lessons?: string;
}

function readPublicUrl(text = '') {
  if (!text) return undefined;
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).href.replace(/\/$/, '');
  throw new InputError('TIDEMARK_PUBLIC_URL must be a whole address, such as https://lab.example.edu.');
}

export async function serve({ data, lessons, ...flags }: Flags) {
  const options: ServerOptions = {
    ...flags,
    dataDir: dataFolder(data),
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
  try {
    options.say(await greeting(server.context, server.port));
    await Promise.race([interrupted, server.ready.then(() => interrupted)]);
  } finally {
    await server.close();
  }
  process.exit();
}

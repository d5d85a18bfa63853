import { rmSync } from 'node:fs';
import type { ServerOptions } from '../../lab-server/context';
import { startServer } from '../../lab-server/server';
import { greeting } from '../../src/cli/serve/greeting';
import { temporaryFolder } from './server';

/** A lab server on the embedded log, run from source inside a vitest process. Lessons come from the last build. */
export async function startInProcess(options: Partial<ServerOptions> = {}) {
  const dataDir = options.dataDir ?? temporaryFolder();
  const defaults = {
    port: 0,
    host: '127.0.0.1',
    log: 'embedded',
    packageDir: process.cwd(),
    say() {},
  } as const;
  const server = await startServer({ ...defaults, dataDir, ...options });
  await server.ready;
  const printed = await greeting(server.context, server.port);
  return {
    ...server,
    dataDir,
    url: `http://127.0.0.1:${server.port}`,
    output: () => printed,
    async stop() {
      await server.close();
      if (!options.dataDir) rmSync(dataDir, { recursive: true });
    },
  };
}

import { EventEmitter } from 'node:events';
import { watch } from 'chokidar';
import type { FastifyInstance } from 'fastify';
import { InputError } from '../../src/core/problem';
import type { Library } from './library';

/** An editor saves in several writes. */
const SETTLE_MS = 100;

/** Loads an author's folder, and again on each save. The emitter tells of `saved` and of `faults`. */
export async function watchFolder(
  app: FastifyInstance,
  library: Library,
  folder: string,
  say: (line: string) => void,
) {
  const changes = new EventEmitter().setMaxListeners(0);
  await library.load(folder);
  library.faults.forEach((fault) => say(fault));

  async function reload() {
    try {
      await library.load(folder);
    } catch (error) {
      if (!(error instanceof InputError)) console.error(error);
      library.faults = [(error as Error).message];
    }
    library.faults.forEach((fault) => say(fault));
    changes.emit(library.faults.length > 0 ? 'faults' : 'saved');
  }

  let timer: NodeJS.Timeout | undefined;
  let loading = Promise.resolve();
  const watcher = watch(folder, {
    ignoreInitial: true,
    depth: 5,
    followSymlinks: false,
    ignored: (path) => /[\\/](\.|node_modules)/.test(path.slice(folder.length)),
  });
  watcher.on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(() => (loading = loading.then(reload)), SETTLE_MS);
  });
  watcher.on('error', (error) => say(`Saves in ${folder} may go unnoticed: ${(error as Error).message}`));
  await new Promise<void>((ready) => watcher.once('ready', ready));
  app.addHook('onClose', () => {
    clearTimeout(timer);
    return watcher.close();
  });
  return changes;
}

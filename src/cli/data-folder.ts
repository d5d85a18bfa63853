import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { lockDataFolder } from '../../lab-server/storage/lock';
import { finishRestore, isHalfRestored } from '../../lab-server/storage/swap';
import { InputError } from '../core/problem';

export const dataFolder = (given?: string) => resolve(given ?? envPaths('tidemark', { suffix: '' }).data);

export function usedDataFolder(given?: string) {
  const folder = dataFolder(given);
  if (isHalfRestored(folder)) {
    const unlock = lockDataFolder(folder);
    finishRestore(folder);
    unlock();
  }
  if (existsSync(join(folder, 'tidemark.sqlite'))) return folder;
  throw new InputError(`${folder} holds no Tidemark data. Give --data the folder that the server uses.`);
}

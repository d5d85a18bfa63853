import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../src/core/problem';
import { lockDataFolder } from '../storage/lock';
import { openSqlite } from '../storage/sqlite';
import { openStorage } from '../storage/storage';

export const DATABASES = ['tidemark.sqlite', 'log.sqlite'];
const isDatabase = (name: string) => /^(tidemark|log)\.sqlite(-wal|-shm)?$/.test(name);

function isSound(file: string) {
  try {
    const database = openSqlite(file);
    const [[verdict]] = database.prepare('pragma quick_check').raw().all() as string[][];
    const tables = database.prepare('select name from sqlite_schema').all();
    database.close();
    return verdict === 'ok' && tables.length > 0;
  } catch {
    return false;
  }
}

/** Gives the folder to which any earlier data was moved. Nothing is touched until the backup has proved sound. */
export async function restore(backup: string, dataDir: string) {
  if (backup === dataDir || !DATABASES.every((name) => existsSync(join(backup, name)))) {
    throw new InputError(`${backup} is not a backup. Name a folder that "tidemark backup" made.`);
  }
  const unlock = lockDataFolder(dataDir);
  const incoming = mkdtempSync(join(dataDir, 'restoring-'));
  try {
    for (const name of readdirSync(backup).filter(isDatabase))
      copyFileSync(join(backup, name), join(incoming, name));
    const damaged = DATABASES.find((name) => !isSound(join(incoming, name)));
    if (damaged) throw new InputError(`${join(backup, damaged)} is damaged. Restore another backup.`);
    // Refuses a backup from a later release.
    await (await openStorage(incoming)).destroy();

    const earlier = readdirSync(dataDir).filter((name) => isDatabase(name) || name === 'kafka');
    const aside = join(dataDir, `before-restore-${new Date().toISOString().replaceAll(':', '')}`);
    if (earlier.length > 0) mkdirSync(aside);
    for (const name of earlier) renameSync(join(dataDir, name), join(aside, name));
    for (const name of readdirSync(incoming)) renameSync(join(incoming, name), join(dataDir, name));
    return earlier.length > 0 ? aside : undefined;
  } finally {
    rmSync(incoming, { recursive: true, force: true });
    unlock();
  }
}

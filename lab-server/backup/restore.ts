import { chmodSync, copyFileSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../src/core/problem';
import { KafkaNode } from '../log/broker/node';
import { brokerFolder } from '../log/broker/cold-store';
import { EmbeddedLog } from '../log/embedded';
import { lockDataFolder } from '../storage/lock';
import { attachSqlite } from '../storage/sqlite';
import { swapData } from '../storage/swap';
import { checkRelease, DATABASES, MISSING_FILE, STORAGE_FILE } from './layout';

function isSound(file: string) {
  let opened;
  try {
    opened = attachSqlite(file);
    const { column } = opened;
    return (
      column('PRAGMA file.quick_check')[0] === 'ok' &&
      column('SELECT name FROM file.sqlite_schema').length > 0
    );
  } catch {
    return false;
  } finally {
    opened?.close();
  }
}

function copyChecked(backup: string, folder: string) {
  // A backup that has been served from, or a copy of a data folder, has its last writes in a file of their own.
  for (const name of DATABASES.flatMap((database) => [database, `${database}-wal`])) {
    if (!existsSync(join(backup, name))) continue;
    copyFileSync(join(backup, name), join(folder, name));
    chmodSync(join(folder, name), 0o600);
  }
  const damaged = DATABASES.find((name) => !isSound(join(folder, name)));
  if (damaged) throw new InputError(`${join(backup, damaged)} is damaged. Restore another backup.`);
  const storage = attachSqlite(join(folder, STORAGE_FILE));
  try {
    checkRelease(storage, backup);
  } finally {
    storage.close();
  }
  // Refuses a log from a later release.
  new EmbeddedLog(folder).close();
}

/**
 * Gives the folder to which any earlier data was moved, and what the backup says that it lacks.
 * Nothing is touched until the backup has proved sound.
 */
export async function restore(backup: string, dataDir: string) {
  if (backup === dataDir || !DATABASES.every((name) => existsSync(join(backup, name)))) {
    throw new InputError(`${backup} is not a backup. Name a folder that "tidemark backup" made.`);
  }
  const unlock = lockDataFolder(dataDir);
  try {
    const aside = await swapData(dataDir, async (incoming) => {
      copyChecked(backup, incoming);
      // A broker can outlive a server that was killed, and would go on writing in the folder that is set aside.
      const kafka = brokerFolder(realpathSync(dataDir));
      if (existsSync(kafka)) await new KafkaNode(kafka).stop();
    });
    const note = join(backup, MISSING_FILE);
    return { aside, missing: existsSync(note) ? readFileSync(note, 'utf8').trim() : undefined };
  } finally {
    unlock();
  }
}

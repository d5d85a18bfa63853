import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { InputError } from '../../src/core/problem';
import type { Log } from '../../src/protocol/log';
import { OwnBroker } from '../log/broker/own-broker';
import { copyLog } from '../log/copy';
import { EmbeddedLog } from '../log/embedded';
import { RunningKafka } from '../log/kafka/running-kafka';
import { EMBEDDED, joinedCluster, openLog, OWN_BROKER } from '../log/open';
import { FolderInUse, lockDataFolder } from '../storage/lock';
import { openSqlite } from '../storage/sqlite';
import { openStorage } from '../storage/storage';
import type { Storage } from '../storage/transact';
import { DATABASES } from './restore';

const say = () => {};

/** Undefined while a server holds the folder. */
function lockIfFree(dataDir: string) {
  try {
    return lockDataFolder(dataDir);
  } catch (error) {
    if (error instanceof FolderInUse) return undefined;
    throw error;
  }
}

/** Lends the folder's log. A server's own broker is joined if it runs, and started for the while if not. */
async function withLog<Result>(dataDir: string, storage: Storage, use: (log: Log) => Promise<Result>) {
  const kind = await storage
    .selectFrom('settings')
    .select('value')
    .where('name', '=', 'log')
    .executeTakeFirst();
  const isOwn = kind?.value === OWN_BROKER;
  const unlock = isOwn ? lockIfFree(dataDir) : undefined;
  const running =
    isOwn && !unlock
      ? new RunningKafka(
          joinedCluster(`127.0.0.1:${new OwnBroker(dataDir, say).lastPorts[0]}`),
          async () => {},
        )
      : await openLog({ dataDir, say }, storage);
  try {
    await running.start();
    return await use(running.log);
  } finally {
    await running.stop();
    unlock?.();
  }
}

async function write(dataDir: string, folder: string) {
  const storage = await openStorage(dataDir);
  try {
    await sql`vacuum into ${join(folder, 'tidemark.sqlite')}`.execute(storage);
    const copy = await openStorage(folder);
    await copy.replaceInto('settings').values({ name: 'log', value: EMBEDDED }).execute();
    const labs = new Set((await copy.selectFrom('labs').select('id').execute()).map(({ id }) => id));
    const students = (await copy.selectFrom('students').select('id').execute()).length;
    await copy.destroy();

    // A cluster may hold the topics of other servers too.
    const isOurs = (topic: string) => labs.has(/^tidemark-(\w+)-/.exec(topic)?.[1] ?? '');
    const target = new EmbeddedLog(folder);
    const topics = await withLog(dataDir, storage, (log) => copyLog(log, target, isOurs)).finally(() =>
      target.close(),
    );
    return { students, topics };
  } finally {
    await storage.destroy();
  }
}

/** A backup is itself a data folder, on the embedded log. It gets its name only once it is whole. */
export async function backUp(dataDir: string, folder: string) {
  if (existsSync(folder)) throw new InputError(`${folder} exists already. Name a new folder for the backup.`);
  let partial;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    partial = mkdtempSync(`${folder}.partial-`);
  } catch (error) {
    throw new InputError(`Cannot write ${folder} (${(error as Error).message}). Choose another place.`);
  }
  try {
    const counts = await write(dataDir, partial);
    // Each database is still open, with its last writes in a file beside it. These copies stand alone.
    const whole = join(partial, 'whole');
    mkdirSync(whole, { mode: 0o700 });
    for (const name of DATABASES) {
      const database = openSqlite(join(partial, name));
      database.prepare('vacuum into ?').run([join(whole, name)]);
      database.close();
    }
    renameSync(whole, folder);
    return counts;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

import Database from 'libsql';
import { InputError } from '../../src/core/problem';
import { LogError } from '../../src/protocol/log-error';

export const sqliteCode = (error: unknown) => String((error as { code?: unknown } | undefined)?.code);

export const isFullDisk = (error: unknown) => /^SQLITE_(FULL|IOERR)/.test(sqliteCode(error));

/** The same error, unless it means that the disk took no more. */
export function explainFullDisk(cause: unknown) {
  if (!isFullDisk(cause)) return cause;
  const message =
    "The server's disk is full or failing, so that was not stored. Free some space there and try again.";
  return new LogError('full', message, { cause });
}

function open(file: string, schema: 'main' | 'file') {
  try {
    const database = new Database(schema === 'main' ? file : ':memory:');
    // On macOS, only `fullfsync` gets a commit past the drive's own cache.
    database.exec('PRAGMA busy_timeout = 5000; PRAGMA foreign_keys = ON; PRAGMA fullfsync = ON');
    if (schema === 'file') database.prepare('ATTACH ? AS file').run([file]);
    for (const setting of ['journal_mode = WAL', 'synchronous = FULL', 'secure_delete = ON'])
      database.exec(`PRAGMA ${schema}.${setting}`);
    return database;
  } catch (error) {
    const fix = 'Check that the disk has room and the file is yours, or restore it from a backup.';
    throw new InputError(`Cannot open ${file} (${(error as Error).message}). ${fix}`);
  }
}

/** Opens a database whose commits outlast a power cut. The file stays open until the process ends. */
export const openSqlite = (file: string) => open(file, 'main');

/**
 * The same, as the schema `file`, for a file that is to be moved or removed, which Windows refuses while it is open.
 * libsql's `close` leaves a file open for as long as any statement lives, but detaching it closes it.
 */
export function attachSqlite(file: string) {
  const database = open(file, 'file');
  return {
    database,
    /** The first column of a query's rows. */
    column: (query: string) => (database.prepare(query).raw().all() as unknown[][]).map(([value]) => value),
    close() {
      if (!database.open) return;
      database.exec('DETACH file');
      database.close();
    },
  };
}

export const fromNewerRelease = (file: string) =>
  new InputError(
    `${file} was written by a newer Tidemark. Update Tidemark, or choose another --data folder.`,
  );

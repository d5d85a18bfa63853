import Database from 'libsql';
import { InputError } from '../../src/core/problem';
import { LogError } from '../../src/protocol/log-error';

export const sqliteCode = (error: unknown) => String((error as { code?: unknown } | undefined)?.code);

/** The same error, unless it means that the disk took no more. */
export function explainFullDisk(cause: unknown) {
  if (!/^SQLITE_(FULL|IOERR)/.test(sqliteCode(cause))) return cause;
  const message =
    "The server's disk is full or failing, so that was not stored. Free some space there and try again.";
  return new LogError('full', message, { cause });
}

/** Opens a database whose commits outlast a power cut. */
export function openSqlite(file: string) {
  try {
    const database = new Database(file);
    database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL');
    database.exec('PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON');
    return database;
  } catch (error) {
    const fix = 'Check that the disk has room and the file is yours, or restore it from a backup.';
    throw new InputError(`Cannot open ${file} (${(error as Error).message}). ${fix}`);
  }
}

export const fromNewerRelease = (file: string) =>
  new InputError(
    `${file} was written by a newer Tidemark. Update Tidemark, or choose another --data folder.`,
  );

import { EMBEDDED_FILE } from '../log/embedded';
import { fromNewerRelease, type attachSqlite } from '../storage/sqlite';
import { isKnownMigration } from '../storage/storage';

export const STORAGE_FILE = 'tidemark.sqlite';
export const DATABASES = [STORAGE_FILE, EMBEDDED_FILE];
/** In a backup that lacks something, this says what and why. */
export const MISSING_FILE = 'MISSING.txt';

export function checkRelease({ column }: ReturnType<typeof attachSqlite>, file: string) {
  if (!column('SELECT name FROM kysely_migration').every(isKnownMigration)) throw fromNewerRelease(file);
}

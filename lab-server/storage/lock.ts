import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { InputError } from '../../src/core/problem';
import { sqliteCode } from './sqlite';

export class FolderInUse extends InputError {}

/**
 * Makes the data folder and holds it until the returned function is called.
 * The lock is SQLite's, so the system lifts it however this process ends.
 */
export function lockDataFolder(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = new Database(join(folder, 'lock'));
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => {
      lock.exec('ROLLBACK');
      lock.close();
    };
  } catch (error) {
    if (sqliteCode(error) === 'SQLITE_BUSY') {
      throw new FolderInUse(
        `Another Tidemark is using ${folder}. Stop it, or choose another folder with --data.`,
      );
    }
    throw new InputError(
      `Cannot keep data in ${folder} (${(error as Error).message}). Choose another folder with --data.`,
    );
  }
}

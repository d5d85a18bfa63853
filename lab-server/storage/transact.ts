import { sql, type Kysely } from 'kysely';
import { LogError } from '../../src/protocol/log-error';
import { batched } from '../batched';
import type { Tables } from './storage';

export type Storage = Kysely<Tables>;

/** `change` holds the only connection: it must await nothing but queries on the `db` that it is handed. */
export type Transact = <Result>(change: (db: Storage) => Promise<Result>) => Promise<Result>;

/** Changes run one at a time, each all or nothing, and those that wait together share one flush to disk. */
export function transactions(storage: Storage): Transact {
  return batched<(db: Storage) => Promise<unknown>, unknown>(async (jobs) => {
    const settle: (() => void)[] = [];
    await storage.transaction().execute(async (db) => {
      // Takes the write lock first, so that a command run beside the server makes this wait, not fail.
      await sql`delete from settings where 0`.execute(db);
      for (const job of jobs) {
        await sql`savepoint change`.execute(db);
        try {
          const result = await job.input(db);
          settle.push(() => job.resolve(result));
        } catch (error) {
          // A full disk has ended the whole transaction.
          if (error instanceof LogError) throw error;
          await sql`rollback to change`.execute(db);
          settle.push(() => job.reject(error));
        }
      }
    });
    for (const tell of settle) tell();
  }) as Transact;
}

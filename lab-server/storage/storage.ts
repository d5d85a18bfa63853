import { join } from 'node:path';
import { Kysely, Migrator, SqliteAdapter, SqliteDialect, type Migration, type SqliteDatabase } from 'kysely';
import { explainFullDisk, fromNewerRelease, openSqlite } from './sqlite';

/** A feature adds its own: `declare module '../storage/storage' { interface Tables { … } }`. */
export interface Tables {
  settings: { name: string; value: string };
}

/** Each `lab-server/FEATURE/migrations/NNN-name.ts` exports `up`. They run once, in the order of their file names. */
const migrations = Object.fromEntries(
  Object.entries(import.meta.glob<Migration>('../*/migrations/*.ts', { eager: true })).map(
    ([path, migration]) => [path.replace(/.*\/|\.ts$/g, ''), migration],
  ),
);

export const isKnownMigration = (name: unknown) => String(name) in migrations;

/** A longer statement is a bulk insert, whose text is seldom repeated, so it is not cached. */
const LONGEST_KEPT_SQL = 2000;

function forKysely(database: ReturnType<typeof openSqlite>): SqliteDatabase {
  // libsql aborts the whole process when it is handed a boolean.
  const bound = (values: readonly unknown[]) => values.map((one) => (typeof one === 'boolean' ? +one : one));
  // Preparing a statement costs more than running it.
  const prepared = new Map<string, ReturnType<SqliteDatabase['prepare']>>();
  return {
    close: () => database.close(),
    prepare(sql) {
      // On a full disk SQLite has rolled back already, and a second rollback would hide the cause.
      if (sql === 'rollback' && !database.inTransaction) sql = 'select 1';
      const known = prepared.get(sql);
      if (known) return known;
      const statement = database.prepare(sql);
      const call =
        <Result>(method: (values: unknown[]) => Result) =>
        (values: readonly unknown[]) => {
          try {
            return method(bound(values));
          } catch (error) {
            prepared.delete(sql);
            throw explainFullDisk(error);
          }
        };
      const made = {
        reader: statement.columns().length > 0,
        all: call((values) => statement.all(values)),
        run: call((values) => statement.run(values)),
        iterate: call((values) => statement.iterate(values)),
      };
      if (sql.length <= LONGEST_KEPT_SQL) prepared.set(sql, made);
      return made;
    },
  };
}

/** Kysely would run SQLite's migrations outside any transaction, where a crash leaves one half done. */
class AtomicMigrations extends SqliteDialect {
  override createAdapter = () =>
    Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
}

/** Opens the data folder's database, and brings it up to date. */
export async function openStorage(dataDir: string) {
  const file = join(dataDir, 'tidemark.sqlite');
  const db = new Kysely<Tables>({ dialect: new AtomicMigrations({ database: forKysely(openSqlite(file)) }) });
  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider, allowUnorderedMigrations: true }).migrateToLatest();
  if (error) throw /previously executed migration/.test(String(error)) ? fromNewerRelease(file) : error;
  return db;
}

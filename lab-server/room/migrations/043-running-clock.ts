import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  await sql`alter table rooms add runningAtMs integer`.execute(db);
}

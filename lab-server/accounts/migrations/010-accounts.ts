import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  for (const statement of [
    sql`create table instructors (
      id text primary key,
      name text not null,
      nameKey text not null unique,
      passwordHash text not null
    )`,
    sql`create table invitations (tokenHash text primary key, expiresMs integer not null)`,
    sql`create table instructorSessions (
      tokenHash text primary key,
      ownerId text not null references instructors on delete cascade,
      expiresMs integer not null
    )`,
  ]) {
    await statement.execute(db);
  }
}

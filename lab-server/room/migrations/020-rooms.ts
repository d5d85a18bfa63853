import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  await sql`create table rooms (
    classId text primary key references classes on delete cascade,
    round integer not null,
    clockMs integer not null,
    settings text not null,
    removed text not null
  )`.execute(db);
  // A deleted student's number stays taken, so that nobody inherits their sales.
  await sql`create table tills (
    classId text not null references classes on delete cascade,
    number integer not null,
    studentId text unique references students on delete set null,
    primary key (classId, number)
  )`.execute(db);
}

import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  for (const statement of [
    sql`create table classes (
      id text primary key,
      name text not null,
      timeZone text not null,
      code text not null unique,
      joining integer not null,
      labId text,
      createdMs integer not null
    )`,
    sql`create table teaching (
      classId text not null references classes on delete cascade,
      instructorId text not null references instructors on delete cascade,
      primary key (classId, instructorId)
    )`,
    sql`create table students (
      id text primary key,
      classId text not null references classes on delete cascade,
      name text not null,
      nameKey text not null,
      schoolId text not null,
      canvasId text not null,
      code text not null unique,
      labId text,
      ticket text,
      joinedMs integer
    )`,
    sql`create index studentsByName on students (classId, nameKey)`,
    sql`create table studentSessions (
      tokenHash text primary key,
      ownerId text not null references students on delete cascade,
      expiresMs integer not null
    )`,
    sql`create index sessionsByStudent on studentSessions (ownerId)`,
    sql`create table progress (
      studentId text primary key references students on delete cascade,
      revision integer not null,
      stepsDone text not null,
      saved text not null
    )`,
  ]) {
    await statement.execute(db);
  }
}

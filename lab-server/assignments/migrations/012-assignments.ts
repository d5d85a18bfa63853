import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  for (const statement of [
    sql`create table assignments (
      id text primary key,
      classId text not null references classes on delete cascade,
      title text not null,
      note text not null,
      published integer not null,
      opensMs integer,
      dueMs integer,
      attempts integer not null,
      lateDays integer not null,
      latePercent real not null,
      solutions text not null,
      lessons text not null,
      salt text not null,
      createdMs integer not null
    )`,
    sql`create table items (
      id text primary key,
      assignmentId text not null references assignments on delete cascade,
      position integer not null,
      exercise text not null,
      title text not null,
      points real not null,
      source text not null,
      unique (assignmentId, exercise)
    )`,
    sql`create table attempts (
      studentId text not null references students on delete cascade,
      itemId text not null references items on delete cascade,
      id text not null,
      round integer not null,
      atMs integer not null,
      score real,
      belief text,
      mark text not null,
      answer text not null,
      unique (studentId, itemId, id)
    )`,
    // The gradebook reads this alone, and so never the answers.
    sql`create index scores on attempts (itemId, studentId, atMs, score, belief)`,
    sql`create table reviews (
      itemId text not null references items on delete cascade,
      studentId text not null references students on delete cascade,
      points real,
      comment text not null,
      primary key (itemId, studentId)
    )`,
    sql`create table reveals (
      itemId text not null references items on delete cascade,
      studentId text not null references students on delete cascade,
      round integer not null,
      primary key (itemId, studentId)
    )`,
    sql`create table extensions (
      assignmentId text not null references assignments on delete cascade,
      studentId text not null references students on delete cascade,
      dueMs integer not null,
      primary key (assignmentId, studentId)
    )`,
  ]) {
    await statement.execute(db);
  }
}

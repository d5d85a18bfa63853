import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  await sql`create table polls (
    classId text not null references classes on delete cascade,
    question text not null,
    rounds integer not null,
    changedMs integer not null,
    primary key (classId, question)
  )`.execute(db);
  await sql`create table votes (
    classId text not null,
    question text not null,
    round integer not null,
    till text not null,
    answer text not null,
    primary key (classId, question, round, till),
    foreign key (classId, question) references polls on delete cascade
  )`.execute(db);
}

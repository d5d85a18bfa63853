import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  await sql`create table changedWork (
    serial integer primary key autoincrement,
    studentId text not null references students on delete cascade,
    assignmentId text not null references assignments on delete cascade,
    unique (studentId, assignmentId)
  )`.execute(db);
  for (const table of ['attempts', 'reviews']) {
    for (const event of ['insert', 'update']) {
      await sql
        .raw(
          `create trigger ${table}_${event} after ${event} on ${table} begin
            delete from changedWork where studentId = new.studentId
              and assignmentId = (select assignmentId from items where id = new.itemId);
            insert into changedWork (studentId, assignmentId)
              select new.studentId, assignmentId from items where id = new.itemId;
          end`,
        )
        .execute(db);
    }
  }
}

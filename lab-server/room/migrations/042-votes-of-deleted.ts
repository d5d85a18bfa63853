import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  await sql`delete from votes where (classId, till) in
    (select classId, 'till-' || number from tills where studentId is null)`.execute(db);
  await sql`create trigger votesOfDeleted after update of studentId on tills when new.studentId is null begin
    delete from votes where classId = new.classId and till = 'till-' || new.number;
  end`.execute(db);
}

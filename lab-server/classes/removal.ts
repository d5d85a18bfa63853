import { sql } from 'kysely';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import type { Class } from './classes';
import { studentsOf, type Student } from './students';

const LABS_AT_ONCE = 50;

/** Labs go before their owners' rows, so that after a failure the same deletion can be asked for again. */
async function removeLabs({ labs, log }: Context, owners: { labId: string | null }[]) {
  if (log.trouble) throw new HttpError(503, `${log.trouble} Nothing was deleted. Try again once it is back.`);
  const queue = owners.flatMap(({ labId }) => labs.byId(labId ?? '') ?? []).values();
  const removeRest = async () => {
    for (const lab of queue) await labs.remove(lab);
  };
  await Promise.all(Array.from({ length: LABS_AT_ONCE }, removeRest));
}

async function removeRow({ transact, storage }: Context, table: 'students' | 'classes', id: string) {
  await transact((db) => db.deleteFrom(table).where('id', '=', id).execute());
  // The write-ahead log would keep the deleted rows for a while.
  await sql`pragma wal_checkpoint(truncate)`.execute(storage);
}

export async function removeStudent(context: Context, student: Student) {
  await removeLabs(context, [student]);
  await removeRow(context, 'students', student.id);
}

export async function removeClass(context: Context, removed: Class) {
  const owners = () => studentsOf(context.storage, removed.id).select('labId').execute();
  await removeLabs(context, [removed, ...(await owners())]);
  const latecomers = await owners();
  await removeRow(context, 'classes', removed.id);
  await removeLabs(context, latecomers);
}

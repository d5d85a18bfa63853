import type { AssignmentSummary } from '../../src/protocol/assignments';
import { yieldToUrgent } from '../priority';
import type { Storage } from '../storage/transact';
import { fullAssignmentsOf, type FullAssignment } from './coursework';
import { termsOf } from './rules';

/** Stops at each student's first attempt, so it costs no more as the attempts pile up. */
async function startedOn(db: Storage, { classId, items }: FullAssignment) {
  const itemIds = items.map(({ id }) => id);
  const { started } = await db
    .selectFrom('students')
    .where('classId', '=', classId)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('attempts')
          .select('itemId')
          .whereRef('studentId', '=', 'students.id')
          .where('itemId', 'in', itemIds),
      ),
    )
    .select(db.fn.countAll<number>().as('started'))
    .executeTakeFirstOrThrow();
  return started;
}

export async function summariesOf(db: Storage, classId: string) {
  const summaries: AssignmentSummary[] = [];
  for (const paper of await fullAssignmentsOf(db, classId)) {
    await yieldToUrgent();
    const { id, title, published, lessons, items } = paper;
    const extensions = await db
      .selectFrom('extensions')
      .select('dueMs')
      .where('assignmentId', '=', id)
      .execute();
    const theirTerms = extensions.map(({ dueMs }) => termsOf(paper, dueMs));
    summaries.push({
      id,
      title,
      published: Boolean(published),
      terms: termsOf(paper, null),
      extended: theirTerms.filter(({ extended, phase }) => extended && phase !== 'closed').length,
      lessons: JSON.parse(lessons).length,
      exercises: items.length,
      started: await startedOn(db, paper),
    });
  }
  return summaries;
}

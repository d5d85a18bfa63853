import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { readWhole } from '../../src/protocol/copy-topics';
import { assignmentsOf, settingsOf } from '../assignments/assignments';
import { sheetOf } from '../assignments/sheet';
import { assignmentsFor } from '../assignments/student-routes';
import type { Class } from '../classes/classes';
import { studentsOf, type Student } from '../classes/students';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import { libraryOf } from '../lessons/library';

const instant = (ms: number | null) => (ms === null ? null : new Date(ms).toISOString());

async function topicsOf({ labs, log }: Context, labId: string | null) {
  const lab = labs.byId(labId ?? '');
  const topics = [];
  for (const [name, partitions] of (await lab?.topics()) ?? []) {
    topics.push({ name, partitions, records: await readWhole(log.log, lab!.topicPrefix + name) });
  }
  return topics;
}

async function workOf({ storage }: Context, student: Student) {
  const touched = (table: 'attempts' | 'reviews') =>
    storage.selectFrom(table).select('itemId').where('studentId', '=', student.id);
  const items = storage
    .selectFrom('items')
    .select(['id', 'exercise'])
    .where('id', 'in', touched('attempts').union(touched('reviews')));
  const work = [];
  for (const { id, exercise } of await items.execute()) {
    const { assignment, given, comment, tried } = await sheetOf(storage, student, id);
    const attempts = tried.map(({ atMs, score, answer }) => ({
      at: instant(atMs),
      score,
      answer: JSON.parse(answer),
    }));
    work.push({ assignment, exercise, attempts, instructor: { points: given, comment } });
  }
  return work;
}

/** All that is kept of a student, but for credentials. It holds no solution, so the student may have it too. */
async function dataOf(context: Context, student: Student) {
  const { storage } = context;
  const { id, name, schoolId, canvasId, joinedMs, labId } = student;
  const progress = await storage
    .selectFrom('progress')
    .select('saved')
    .where('studentId', '=', id)
    .executeTakeFirst();
  return {
    ...{ name, schoolId, canvasId, joined: instant(joinedMs) },
    marks: await assignmentsFor(storage, student, libraryOf(context).course),
    work: await workOf(context, student),
    progress: progress && JSON.parse(progress.saved),
    topics: await topicsOf(context, labId),
  };
}

function checkLog({ log }: Context) {
  if (log.trouble) throw new HttpError(503, `${log.trouble} Try again once the log is back.`);
}

export async function exportStudent(context: Context, student: Student) {
  checkLog(context);
  return { version: 1, ...(await dataOf(context, student)) };
}

/** JSON, written a student at a time, so that memory does not grow with the class. */
export function exportClass(context: Context, taught: Class) {
  checkLog(context);
  const { storage } = context;
  async function* parts() {
    const { id, name, timeZone, labId } = taught;
    const stored = await assignmentsOf(storage, id).execute();
    const assignments = await Promise.all(stored.map((one) => settingsOf(storage, one, taught)));
    const topics = await topicsOf(context, labId);
    yield JSON.stringify({ version: 1, name, timeZone, assignments, topics, students: [] }).slice(0, -2);
    for (const [index, student] of (await studentsOf(storage, id).selectAll().execute()).entries()) {
      // Lets the class's own requests through.
      await setImmediate();
      yield `${index ? ',' : ''}\n${JSON.stringify(await dataOf(context, student))}`;
    }
    yield '\n]}\n';
  }
  return Readable.from(parts(), { objectMode: false });
}

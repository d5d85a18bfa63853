import { group } from 'd3-array';
import type { FastifyInstance } from 'fastify';
import { parseWith } from '../../src/core/schema';
import type { Course } from '../../src/lesson/compile/course';
import { handIn } from '../../src/protocol/assignments';
import { CLASS_LIMITS } from '../../src/protocol/classes';
import type { StudentAssignment, Work } from '../../src/protocol/coursework';
import { paramsOf, studentOf } from '../accounts/guards';
import { pacing } from '../accounts/guessing';
import type { Student } from '../classes/students';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import { libraryOf } from '../lessons/library';
import type { Storage } from '../storage/transact';
import { assignmentsOf, ITEM_FIELDS, lessonsIn } from './assignments';
import { standingOf, termsOf, whyClosed } from './rules';
import { NO_SUCH_EXERCISE, sheetOf, stateOf, type Sheet } from './sheet';
import type { Attempt } from './tables';
import { inTurn } from './turns';
import { sourceOf, variantOf } from './variants';
import { attemptAt, roundOf, workOf } from './work';

export async function assignmentsFor(db: Storage, { id, classId }: Student, course: Course) {
  const assignments = await assignmentsOf(db, classId).where('published', '=', 1).execute();
  const ofClass = db
    .selectFrom('items')
    .innerJoin('assignments', 'assignments.id', 'assignmentId')
    .where('classId', '=', classId);
  const items = group(
    await ofClass.select(ITEM_FIELDS).orderBy('position').execute(),
    (item) => item.assignmentId,
  );
  const attempts = db.selectFrom('attempts').select(['itemId', 'atMs', 'score']).where('studentId', '=', id);
  const scores = group(await attempts.orderBy('atMs').execute(), ({ itemId }) => itemId);
  const reviews = await db.selectFrom('reviews').selectAll().where('studentId', '=', id).execute();
  const extensions = await db.selectFrom('extensions').selectAll().where('studentId', '=', id).execute();

  return assignments.map((assignment): StudentAssignment => {
    const terms = termsOf(assignment, extensions.find((one) => one.assignmentId === assignment.id)?.dueMs);
    const heading = { id: assignment.id, title: assignment.title, terms };
    if (terms.phase === 'upcoming') return { ...heading, note: '', lessons: [], exercises: [] };
    const exercises = (items.get(assignment.id) ?? []).map(({ id, title, points }) => {
      const review = reviews.find(({ itemId }) => itemId === id);
      const standing = standingOf(terms, points, scores.get(id) ?? [], review?.points);
      return { id, title, points, standing, commented: Boolean(review?.comment) };
    });
    return { ...heading, note: assignment.note, lessons: lessonsIn(assignment, course), exercises };
  });
}

async function openSheet(db: Storage, student: Student, itemId: string) {
  const sheet = await sheetOf(db, student, itemId);
  if (sheet.published && stateOf(sheet).terms.phase !== 'upcoming') return sheet;
  throw new HttpError(404, NO_SUCH_EXERCISE);
}

/** Whether this attempt is yet to be stored. Refuses one that cannot be. */
function isWanted(sheet: Sheet, { id, round, atMs }: Pick<Attempt, 'id' | 'round' | 'atMs'>) {
  if (sheet.tried.some((earlier) => earlier.id === id)) return false;
  const { terms, standing } = stateOf(sheet, atMs);
  const closed = whyClosed(terms, standing);
  if (closed) throw new HttpError(409, `${closed} This answer was not counted.`);
  if (round === roundOf(sheet, atMs)) return true;
  throw new HttpError(
    409,
    'This exercise has new numbers, as its solution has shown. This answer was not counted.',
  );
}

export function serveStudents(app: FastifyInstance, context: Context) {
  const { storage, transact } = context;
  const checkPace = pacing({ perSecond: 1, burst: 60 });

  async function view(sheet: Sheet, last?: Attempt) {
    const nowMs = Date.now();
    const variant = await variantOf(storage, sheet, roundOf(sheet, nowMs));
    return {
      sheet,
      work: workOf(sheet, variant, (await sourceOf(storage, sheet.itemId)).names, nowMs, last),
    };
  }

  /** That a solution has been seen is stored before it is sent. */
  async function show({ sheet: { itemId, studentId, revealed }, work }: { sheet: Sheet; work: Work }) {
    if (work.solution && work.round !== revealed) {
      await transact((db) =>
        db.replaceInto('reveals').values({ itemId, studentId, round: work.round }).execute(),
      );
    }
    return work;
  }

  app.get('/api/student/assignments', (request) =>
    assignmentsFor(storage, studentOf(request), libraryOf(context).course),
  );

  app.get('/api/student/exercises/:itemId', async (request) =>
    show(await openSheet(storage, studentOf(request), paramsOf(request).itemId).then(view)),
  );

  app.post('/api/student/exercises/:itemId', { bodyLimit: CLASS_LIMITS.submissionBytes }, async (request) => {
    const student = studentOf(request);
    checkPace(student.id);
    const { id, round, answer, student: author = student.id } = parseWith(handIn, request.body);
    if (author !== student.id) throw new HttpError(401, 'Someone else has signed in on this browser.');
    const made = { id, round, atMs: Date.now() };
    const { sheet, attempt, counts } = await inTurn(student.id, async () => {
      const sheet = await openSheet(storage, student, paramsOf(request).itemId);
      const marked = isWanted(sheet, made)
        ? await attemptAt(await variantOf(storage, sheet, round), answer, made)
        : undefined;
      return { sheet, ...marked };
    });
    if (!attempt || !counts) return show(await view(sheet, attempt));

    const stored = await transact(async (db) => {
      // Another tab may have answered while this one was marked.
      const now = await openSheet(db, student, sheet.itemId);
      if (!isWanted(now, made)) return now;
      await db
        .insertInto('attempts')
        .values({ ...attempt, itemId: now.itemId, studentId: student.id })
        .execute();
      return { ...now, tried: [...now.tried, attempt] };
    });
    return show(await view(stored));
  });
}

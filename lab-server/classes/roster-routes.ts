import type { FastifyInstance, FastifyRequest } from 'fastify';
import { parseWith } from '../../src/core/schema';
import {
  CLASS_LIMITS,
  CODE_LENGTH,
  rosterChoices,
  studentDetails,
  type ListedStudent,
  type RosterPlan,
} from '../../src/protocol/classes';
import { idText } from '../../src/protocol/names';
import { classOf, paramsOf } from './guards';
import { nameKey } from '../auth/names';
import { randomCode } from '../auth/secrets';
import { studentSessions } from '../auth/sessions';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import { fileWorkers, refusing } from '../workers/pool';
import { removeStudent } from './removal';
import { importRoster } from './roster';
import { namesakesIn, studentIn, studentsOf } from './students';

const STUDENTS = '/api/classes/:classId/students';

const readRoster = (file: Buffer) =>
  fileWorkers
    .run('readRoster', file)
    .catch(
      refusing(
        (limit) => `Reading that file needs more than ${limit}. Paste only the students' rows instead.`,
      ),
    );

export async function serveRoster(app: FastifyInstance, context: Context) {
  const { storage, transact, labs } = context;
  const meant = (request: FastifyRequest) =>
    studentIn(storage, classOf(request).id, paramsOf(request).studentId);

  app.get(STUDENTS, (request): Promise<ListedStudent[]> =>
    studentsOf(storage, classOf(request).id)
      .select(['id', 'name', 'schoolId', 'canvasId', 'code', 'joinedMs'])
      .execute(),
  );

  await app.register(async (scope) => {
    // The body is the file itself, whatever a browser or curl calls it.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
    const options = { bodyLimit: CLASS_LIMITS.rosterBytes };
    scope.post<{ Body?: Buffer }>(STUDENTS, options, async (request) => {
      const { entries, ...source } = await readRoster(request.body ?? Buffer.alloc(0));
      const choices = parseWith(rosterChoices, request.query);
      const plan = await transact((db) => importRoster(db, classOf(request).id, entries, choices));
      return { ...plan, ...source } satisfies RosterPlan;
    });
  });

  app.put(`${STUDENTS}/:studentId`, async (request) => {
    const { id, classId, canvasId } = await meant(request);
    const { name, schoolId } = parseWith(studentDetails, request.body);
    return transact(async (db) => {
      const others = studentsOf(db, classId).select('name').where('id', '!=', id);
      const holder = schoolId && (await others.where('schoolId', '=', schoolId).executeTakeFirst());
      if (holder)
        throw new HttpError(
          409,
          `${holder.name} has that id. If they are the same person, delete one first.`,
        );
      const namesakes = await namesakesIn(db, classId, name);
      if (!schoolId && !canvasId && namesakes.some((other) => other.id !== id && !idText(other)))
        throw new HttpError(
          409,
          'Another student has that name. Give one of them an id, so that you can tell them apart.',
        );
      await db
        .updateTable('students')
        .set({ name, nameKey: nameKey(name), schoolId })
        .where('id', '=', id)
        .execute();
      return {};
    });
  });

  app.post(`${STUDENTS}/:studentId/code`, async (request) => {
    const { id, labId } = await meant(request);
    const code = randomCode(CODE_LENGTH.personal);
    await transact(async (db) => {
      await db.updateTable('students').set({ code, ticket: null }).where('id', '=', id).execute();
      await studentSessions.endAll(db, id);
    });
    // Whoever had the old code has the lab's address too.
    const lab = labs.byId(labId ?? '');
    if (lab) await labs.move(lab);
    return { code };
  });

  app.delete(`${STUDENTS}/:studentId`, async (request) => {
    await removeStudent(context, await meant(request));
    return {};
  });
}

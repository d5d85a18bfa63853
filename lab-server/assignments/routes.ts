import type { FastifyRequest } from 'fastify';
import { InputError } from '../../src/core/problem';
import { parseWith } from '../../src/core/schema';
import { assignmentChange, extension, preview } from '../../src/protocol/assignments';
import { CLASS_LIMITS } from '../../src/protocol/classes';
import { classOf, paramsOf } from '../classes/guards';
import { studentIn } from '../classes/students';
import type { Feature } from '../context';
import { libraryOf } from '../lessons/library';
import {
  assignmentIn,
  catalogueOf,
  exerciseNamed,
  itemsOf,
  rulesOf,
  saveAssignment,
  savedOf,
} from './assignments';
import { withAttempt } from './guessing';
import { readLocal } from './local-time';
import type { Facts } from './sheet';
import { serveStudents } from './student-routes';
import { summariesOf } from './summaries';
import { previewOf, sourceOf } from './variants';
import { isWithheld } from './withholding';
import { attemptAt, workOf } from './work';

const ASSIGNMENTS = '/api/classes/:classId/assignments';
const ASSIGNMENT = `${ASSIGNMENTS}/:assignmentId`;

const assignmentRoutes: Feature = (app, context) => {
  const { storage, transact } = context;
  const library = libraryOf(context);
  const meant = (request: FastifyRequest) =>
    assignmentIn(storage, classOf(request).id, paramsOf(request).assignmentId);
  const save = (request: FastifyRequest) => {
    const settings = parseWith(assignmentChange, request.body);
    return transact((db) =>
      saveAssignment(db, classOf(request), settings, library.course, paramsOf(request).assignmentId),
    );
  };

  library.withholdRules.push((request, exercise) => isWithheld(context, request, exercise));
  serveStudents(app, context);

  app.get('/api/instructor/catalogue', () => catalogueOf(library.course));

  app.get(ASSIGNMENTS, (request) => summariesOf(storage, classOf(request).id));
  app.post(ASSIGNMENTS, save);
  app.put(ASSIGNMENT, save);
  app.get(ASSIGNMENT, async (request) => savedOf(storage, await meant(request), classOf(request)));

  app.delete(ASSIGNMENT, async (request) => {
    const { id } = await meant(request);
    await transact((db) => db.deleteFrom('assignments').where('id', '=', id).execute());
    return {};
  });

  app.put(`${ASSIGNMENT}/extensions/:studentId`, async (request) => {
    const assignment = await meant(request);
    const student = await studentIn(storage, assignment.classId, paramsOf(request).studentId);
    const dueMs = readLocal(parseWith(extension, request.body).due, classOf(request).timeZone);
    if (dueMs !== null && dueMs <= (assignment.dueMs ?? Infinity)) {
      throw new InputError("An extension must be later than the assignment's own due time.");
    }
    const owner = { assignmentId: assignment.id, studentId: student.id };
    await transact(async (db) => {
      await db
        .deleteFrom('extensions')
        .where((where) => where.and(owner))
        .execute();
      if (dueMs !== null)
        await db
          .insertInto('extensions')
          .values({ ...owner, dueMs })
          .execute();
    });
    return {};
  });

  // What a student would see, while the assignment is open, after these answers. Nothing is stored.
  app.post(
    '/api/classes/:classId/preview',
    { bodyLimit: 10 * CLASS_LIMITS.submissionBytes },
    async (request) => {
      const { settings, assignment, exercise, seed, answers } = parseWith(preview, request.body);
      const saved = assignment && (await assignmentIn(storage, classOf(request).id, assignment));
      const item = saved && (await itemsOf(storage, saved.id)).find((one) => one.exercise === exercise);
      const source = item ? await sourceOf(storage, item.id) : exerciseNamed(library.course, exercise);
      const variant = await previewOf(source, seed);
      const rules = rulesOf(settings, classOf(request));
      const atMs = rules.opensMs ?? rules.dueMs ?? Date.now();
      const marked = await Promise.all(
        answers.map((answer) => attemptAt(variant, answer, { id: '', round: 0, atMs })),
      );
      let facts: Facts = {
        ...rules,
        ...{ extensionMs: null, given: null, comment: null, revealed: null },
        assignment: settings.title,
        points: settings.exercises.find(({ id }) => id === exercise)?.points ?? 1,
        guessingCosts: item ? item.guessingCosts : 1,
        tried: [],
      };
      for (const { attempt, counts } of marked)
        if (counts) facts = withAttempt(facts, variant.shown.ask, attempt);
      return workOf(facts, variant, source.names, atMs, marked.at(-1)?.attempt);
    },
  );
};

export default assignmentRoutes;

import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { parseWith } from '../../src/core/schema';
import { reviewChange } from '../../src/protocol/assignments';
import { SHAPES } from '../../src/protocol/mark-files';
import { classOf, instructorOf, paramsOf, studentOf } from '../classes/guards';
import { pacing } from '../auth/guessing';
import { studentExerciseOf } from '../assignments/sheet';
import { studentIn } from '../classes/students';
import type { Feature } from '../context';
import { libraryOf } from '../lessons/library';
import { marksCsv } from './csv';
import { exportClass, exportStudent } from './export';
import { gradebookOf, marksIn } from './gradebook';
import { MarksCache } from './marks-cache';
import { replayOf } from './replay';
import { saveReview } from './reviews';

const CLASS = '/api/classes/:classId';
const STUDENT = `${CLASS}/students/:studentId`;

const query = z.object({ assignment: z.optional(z.string()), shape: z._default(z.enum(SHAPES), 'table') });

/** Only letters and digits of a name reach the header. */
function attach(reply: FastifyReply, name: string, ending: 'csv' | 'json') {
  const file = encodeURIComponent(name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? 'tidemark');
  reply.header('content-disposition', `attachment; filename*=UTF-8''${file}.${ending}`);
  reply.type(`${ending === 'csv' ? 'text/csv' : 'application/json'}; charset=utf-8`);
}

const gradebookRoutes: Feature = (app, context) => {
  const { storage, transact } = context;
  const checkPace = pacing({ perSecond: 1 / 60, burst: 3 });
  const meant = (request: FastifyRequest) =>
    studentIn(storage, classOf(request).id, paramsOf(request).studentId);

  const marksCache = new MarksCache(storage);
  const marksAsked = (request: FastifyRequest) =>
    marksIn(storage, marksCache, classOf(request).id, parseWith(query, request.query).assignment);

  app.get(`${CLASS}/gradebook`, async (request) =>
    gradebookOf(await marksAsked(request), libraryOf(context).course),
  );

  app.get(`${CLASS}/marks.csv`, async (request, reply) => {
    const { shape } = parseWith(query, request.query);
    const marks = await marksAsked(request);
    const csv = await marksCsv(shape, marks);
    attach(
      reply,
      `${classOf(request).name} ${marks.only?.title ?? ''} ${shape === 'table' ? 'marks' : shape}`,
      'csv',
    );
    return csv;
  });

  app.get(`${STUDENT}/exercises/:itemId`, async (request) =>
    replayOf(storage, await meant(request), paramsOf(request).itemId),
  );

  app.put(`${STUDENT}/exercises/:itemId`, async (request) => {
    const student = await meant(request);
    return transact(async (db) => {
      const sheet = await studentExerciseOf(db, student, paramsOf(request).itemId);
      await saveReview(db, sheet, parseWith(reviewChange, request.body), instructorOf(request).id);
      return {};
    });
  });

  app.get(`${CLASS}/export`, (request, reply) => {
    const stream = exportClass(context, classOf(request));
    attach(reply, classOf(request).name, 'json');
    return reply.send(stream);
  });

  app.get(`${STUDENT}/export`, async (request, reply) => {
    const data = await exportStudent(context, await meant(request));
    attach(reply, data.name, 'json');
    return data;
  });

  app.get('/api/student/export', async (request, reply) => {
    checkPace(studentOf(request).id);
    const data = await exportStudent(context, studentOf(request));
    attach(reply, data.name, 'json');
    return data;
  });
};

export default gradebookRoutes;

import { InputError } from '../../src/core/problem';
import { parseWith, quoted } from '../../src/core/schema';
import { classChange, classSettings, CODE_LENGTH, named } from '../../src/protocol/classes';
import { classOf, instructorOf, paramsOf } from './guards';
import { instructorNamed } from '../auth/instructors';
import { newId, randomCode } from '../auth/secrets';
import type { Feature } from '../context';
import { checkTimeZone, classesOf, detailsOf, headCount, infoOf, instructorsOf, type Class } from './classes';
import { serveJoining } from './joining';
import { serveProgress } from './progress';
import { removeClass } from './removal';
import { serveRoster } from './roster-routes';

const CLASS = '/api/classes/:classId';

function readSettings(body: unknown) {
  const { joining, ...settings } = parseWith(classSettings, body);
  checkTimeZone(settings.timeZone);
  return { ...settings, joining: +joining };
}

const classRoutes: Feature = async (app, context) => {
  const { storage, transact } = context;
  const change = (id: string, to: Partial<Class>) =>
    transact((db) => db.updateTable('classes').set(to).where('id', '=', id).execute()).then(() => ({}));

  app.get('/api/instructor/classes', async (request) => {
    const all = await classesOf(storage, instructorOf(request)).orderBy('createdMs', 'desc').execute();
    return Promise.all(
      all.map(async (one) => ({ ...infoOf(one), students: await headCount(storage, one.id) })),
    );
  });

  app.post('/api/instructor/classes', async (request) => {
    const code = randomCode(CODE_LENGTH.class);
    const made = { ...readSettings(request.body), id: newId(), code, labId: null, createdMs: Date.now() };
    await transact(async (db) => {
      await db.insertInto('classes').values(made).execute();
      await db
        .insertInto('teaching')
        .values({ classId: made.id, instructorId: instructorOf(request).id })
        .execute();
    });
    return infoOf(made);
  });

  app.get(CLASS, (request) => detailsOf(context, request, classOf(request).id));
  app.put(CLASS, (request) => {
    const taught = classOf(request);
    return change(taught.id, readSettings({ ...infoOf(taught), ...parseWith(classChange, request.body) }));
  });
  app.delete(CLASS, (request) => removeClass(context, classOf(request)).then(() => ({})));
  app.post(`${CLASS}/code`, (request) =>
    change(classOf(request).id, { code: randomCode(CODE_LENGTH.class) }),
  );

  app.post(`${CLASS}/instructors`, async (request) => {
    const { name } = parseWith(named, request.body);
    const added = await instructorNamed(storage, name);
    if (!added) throw new InputError(`No instructor is called ${quoted(name)}. Invite them first.`);
    const row = { classId: classOf(request).id, instructorId: added.id };
    await transact((db) => db.replaceInto('teaching').values(row).execute());
    return {};
  });

  app.delete(`${CLASS}/instructors/:instructorId`, (request) =>
    transact(async (db) => {
      const { id } = classOf(request);
      const teaching = db.deleteFrom('teaching').where('classId', '=', id);
      await teaching.where('instructorId', '=', paramsOf(request).instructorId).execute();
      if ((await instructorsOf(db, id)).length > 0) return {};
      throw new InputError('A class needs an instructor. Add another first, or delete the class.');
    }),
  );

  serveJoining(app, context);
  serveProgress(app, context);
  await serveRoster(app, context);
};

export default classRoutes;

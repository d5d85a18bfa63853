import type { FastifyRequest } from 'fastify';
import { InputError } from '../../src/core/problem';
import { quoted } from '../../src/core/schema';
import type { ClassDetails, ClassInfo, Named } from '../../src/protocol/classes';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import { networkUrls } from '../http/network';
import type { Storage } from '../storage/transact';

export interface Class {
  id: string;
  name: string;
  timeZone: string;
  code: string;
  joining: number;
  /** For topics that the whole class shares. */
  labId: string | null;
  createdMs: number;
}

declare module '../storage/storage' {
  interface Tables {
    classes: Class;
    teaching: { classId: string; instructorId: string };
  }
}

export const classesOf = (db: Storage, { id }: Named) =>
  db
    .selectFrom('classes')
    .innerJoin('teaching', 'classId', 'id')
    .where('instructorId', '=', id)
    .selectAll('classes');

/** Another instructor's class gets the same 404 as one that does not exist. */
export async function classTaughtBy(db: Storage, instructor: Named, id: string): Promise<Class> {
  const found = await classesOf(db, instructor).where('id', '=', id).executeTakeFirst();
  if (found) return found;
  throw new HttpError(404, 'You teach no class at this address.');
}

export const classById = (db: Storage, id: string) =>
  db.selectFrom('classes').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

export function checkTimeZone(timeZone: string) {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw new InputError(`${quoted(timeZone)} is not a time zone. Name one such as Europe/Oslo.`);
  }
}

export async function headCount(db: Storage, classId: string, having: 'id' | 'joinedMs' = 'id') {
  const query = db.selectFrom('students').where('classId', '=', classId);
  return (await query.select(db.fn.count<number>(having).as('count')).executeTakeFirstOrThrow()).count;
}

export const instructorsOf = (db: Storage, classId: string) =>
  db
    .selectFrom('instructors')
    .innerJoin('teaching', 'instructorId', 'id')
    .where('classId', '=', classId)
    .select(['id', 'name'])
    .orderBy('nameKey')
    .execute();

export const infoOf = ({ id, name, timeZone, code, joining }: Class): ClassInfo => ({
  id,
  name,
  timeZone,
  code,
  joining: Boolean(joining),
});

export async function detailsOf({ storage, options }: Context, request: FastifyRequest, id: string) {
  return {
    ...infoOf(await classById(storage, id)),
    students: await headCount(storage, id),
    joined: await headCount(storage, id, 'joinedMs'),
    instructors: await instructorsOf(storage, id),
    addresses: networkUrls(options, request.socket.localPort ?? options.port),
  } satisfies ClassDetails;
}

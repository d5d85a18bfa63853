import type { FastifyInstance, FastifyRequest } from 'fastify';
import { classTaughtBy, type Class } from './classes';
import { signedInStudent, type Student } from './students';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import { signedInInstructor, type Instructor } from '../auth/instructors';

const admitted = new WeakMap<FastifyRequest, { instructor?: Instructor; student?: Student; class?: Class }>();

/** In a route under `/api/instructor` or `/api/classes/:classId`. */
export const instructorOf = (request: FastifyRequest) => admitted.get(request)!.instructor!;
/** In a route under `/api/classes/:classId`: a class that the sender teaches. */
export const classOf = (request: FastifyRequest) => admitted.get(request)!.class!;
/** In a route under `/api/student`. */
export const studentOf = (request: FastifyRequest) => admitted.get(request)!.student!;

export const paramsOf = (request: FastifyRequest) => request.params as Record<string, string>;

/** Who sent a request to any route: nobody, if the route is open or refused them. */
export const senderOf = (request: FastifyRequest) => admitted.get(request) ?? {};

/** Refuses a request that may not reach its route. */
export async function admit(context: Context, request: FastifyRequest) {
  const area = /^\/api\/(student|instructor|classes)(\/|$)/.exec(request.routeOptions.url ?? '')?.[1];
  if (area === 'student') {
    const student = await signedInStudent(context.storage, request);
    if (!student) throw new HttpError(401, 'You are signed out. Come back with your personal code.');
    admitted.set(request, { student });
  } else if (area) {
    const instructor = await signedInInstructor(context, request);
    if (!instructor) throw new HttpError(401, 'Sign in as an instructor first.');
    const taught =
      area === 'classes'
        ? await classTaughtBy(context.storage, instructor, paramsOf(request).classId)
        : undefined;
    admitted.set(request, { instructor, class: taught });
  }
}

/** A route is guarded by where it is declared, sockets included, so no handler can forget to ask. */
export function guardRoutes(app: FastifyInstance, context: Context) {
  app.addHook('onRequest', (request) => admit(context, request));
}

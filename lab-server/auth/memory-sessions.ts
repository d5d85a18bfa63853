import type { FastifyRequest } from 'fastify';
import type { Instructor } from './instructors';
import { digest, newToken } from './secrets';
import { instructorSessions } from './sessions';

const LASTS_MS = 86_400_000;

/** With the password's hash, so that a new password ends the session. */
type Owner = Pick<Instructor, 'id' | 'passwordHash'>;

const owners = new Map<string, Owner>();

/** Instructors' sessions that a full disk would not take. They last a day, or until the server stops. */
export const memorySessions = {
  start({ id, passwordHash }: Owner) {
    const token = newToken();
    owners.set(digest(token), { id, passwordHash });
    setTimeout(() => owners.delete(digest(token)), LASTS_MS).unref();
    return token;
  },
  owner: (request: FastifyRequest) => owners.get(instructorSessions.hashIn(request)),
  end: (request: FastifyRequest) => owners.delete(instructorSessions.hashIn(request)),
};

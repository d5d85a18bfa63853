import type { FastifyInstance, FastifyRequest } from 'fastify';
import { admit, askerOf } from '../classes/guards';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import type { Line } from './line';

/** Sends a socket away once the request that opened it would no longer be let in. */
export function watchAdmissions(app: FastifyInstance, context: Context) {
  const watched = new Map<Line<unknown>, FastifyRequest>();

  async function recheck(line: Line<unknown>, opening: FastifyRequest) {
    try {
      await admit(context, opening);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      line.signOut();
    }
  }

  // Projectors are few, so any change by an instructor checks them all. A student's signing out checks their own phones.
  app.addHook('onSend', async (request) => {
    const { instructor, student } = askerOf(request);
    if (instructor ? request.method === 'GET' : !student || request.method !== 'DELETE') return;
    for (const [line, opening] of watched)
      if (askerOf(opening).student?.id === student?.id) await recheck(line, opening);
  });

  return (line: Line<unknown>, opening: FastifyRequest) => {
    watched.set(line, opening);
    void line.closed.then(() => watched.delete(line));
    // A command run beside the server can end an instructor's session too.
    if (askerOf(opening).instructor) line.vet = () => recheck(line, opening);
  };
}

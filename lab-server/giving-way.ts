import { setImmediate, setTimeout } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';

const SLICE_MS = 0.5;
/** So that long work still ends while a whole class hands in. */
const MOST_RESTS = 10;

let urgent = 0;
let sliceEndsMs = 0;

/** An `onRequest` hook for a route that long work must not hold up. */
export async function goFirst(_: FastifyRequest, reply: FastifyReply) {
  if (reply.raw.closed) return;
  urgent++;
  reply.raw.once('close', () => urgent--);
}

/** Long work awaits this between its small steps. It lets the sockets be heard, and rests while a request goes first. */
export async function giveWay() {
  if (performance.now() < sliceEndsMs) return;
  await setImmediate();
  for (let rests = 0; urgent > 0 && rests < MOST_RESTS; rests++) await setTimeout(2);
  sliceEndsMs = performance.now() + SLICE_MS;
}

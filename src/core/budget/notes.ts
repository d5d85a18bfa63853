// What the outcome of a request hides.
import { groups, max } from 'd3-array';
import { millis } from '../time';
import { idempotencyKey } from './calling';
import type { Hop } from './design';
import { effectsOf, elapsedMs, outcomeOf } from './measures';
import type { Request } from './request';
import { unusedWords } from './retry-words';

export const timesWords = (times: number) => (times === 2 ? 'twice' : `${times} times`);

/** Each hop whose effect happened more than once, with the most times that one call's did. */
export function repeatsOf({ attempts }: Request): Map<Hop, number> {
  const byHop = groups(
    attempts.filter(({ effect }) => effect),
    ({ hop }) => hop,
    idempotencyKey,
  );
  const most = byHop.map(([hop, calls]) => [hop, max(calls, ([, same]) => effectsOf(same))!] as const);
  return new Map(most.filter(([, times]) => times > 1));
}

export function effectNotes(request: Request): string[] {
  const outcome = outcomeOf(request);
  const failed = outcome === 'error' || outcome === 'deadline-exceeded';
  const seen = failed ? `, yet the client sees a failure at ${millis(elapsedMs(request))}` : '';
  return Array.from(
    repeatsOf(request),
    ([{ name, effect }, times]) =>
      `An effect is repeated: “${effect}” happens ${timesWords(times)} at ${name} for one request${seen}.`,
  );
}

/** One for each hop that failed with attempts to spare. */
export function retryNotes({ attempts }: Request): string[] {
  const notes = new Map<Hop, string>();
  for (const call of attempts.flatMap(({ calls }) => calls)) {
    const { hop, tries } = call;
    const unused = !notes.has(hop) && unusedWords(call);
    if (unused)
      notes.set(hop, `The call to ${hop.name} uses only ${tries} of ${hop.attempts} attempts: ${unused}.`);
  }
  return [...notes.values()];
}

export const notesOf = (request: Request) => [...effectNotes(request), ...retryNotes(request)];

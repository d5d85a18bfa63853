// What follows a failed attempt, read from the rest of the trace.
import { millis } from '../time';
import { idempotencyKey } from './calling';
import { attemptName, endOf } from './measures';
import type { Attempt, Call, Request } from './request';

/** Why a call that failed for good left some of its attempts unused. None if it did not. */
export function unusedWords(call: Call): string | undefined {
  const { hop, status, tries, failed, retryMs, openedMs, limitMs } = call;
  if (!failed || tries === hop.attempts || (status !== 'error' && status !== 'deadline-exceeded'))
    return undefined;
  if (retryMs === undefined) {
    const timedOut = failed.leaving === 'timeout';
    return `${timedOut ? 'a timeout' : status === 'error' ? 'an error' : 'a missed deadline'} is not set to be retried`;
  }
  if (endOf(failed) < limitMs)
    return `the next would start at ${millis(retryMs)}, and the time for the call ends at ${millis(limitMs)}`;
  const shared = `one deadline, ${millis(limitMs - openedMs)} after the first is sent, covers them all`;
  return hop.timeoutMs < Infinity
    ? `${shared}, and it has passed`
    : `${shared}, and there is no per-try timeout`;
}

/** The retry or hedge, at this hop or above it, that led to an attempt. */
function renewalWords({ call, hop, number }: Attempt): string {
  if (!call) return '';
  if (number === 1) return renewalWords(call.caller);
  return `, as ${call.caller.hop.name} ${number === 0 ? 'hedges' : 'retries'} ${hop.name}`;
}

/** Whether the same thing is asked of this hop again, after an attempt that ends at `atMs`. */
export function sequelWords({ attempts }: Request, attempt: Attempt, atMs: number): string {
  const key = idempotencyKey(attempt);
  const others = attempts.filter(
    (other) => other !== attempt && other.hop === attempt.hop && idempotencyKey(other) === key,
  );
  const next = others.find(({ index, sentMs }) => index > attempt.index && sentMs >= atMs);
  if (next) return `Another attempt follows at ${millis(next.sentMs)}${renewalWords(next)}.`;
  const rival = others.find((other) => other.call === attempt.call && endOf(other) > atMs);
  if (rival) return `No further attempt follows, but ${attemptName(rival)} is still awaited.`;
  const unused = attempt.call!.failed === attempt && unusedWords(attempt.call!);
  return unused
    ? `No further attempt follows, though ${attempt.hop.attempts} are allowed: ${unused}.`
    : 'No further attempt follows.';
}

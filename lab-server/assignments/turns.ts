import { setTimeout } from 'node:timers/promises';

const TURN_MS = 4;

let last: Promise<unknown> = Promise.resolve();
let turnEndsMs = 0;

/**
 * Runs jobs one after another, and lets the sockets be heard every few milliseconds.
 * Drawing and marking wait for nothing, so a class's worth would otherwise hold up every event for seconds.
 */
export function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const result = last.then(async () => {
    if (performance.now() >= turnEndsMs) {
      // An event takes several trips round the loop, and setImmediate would allow it one.
      await setTimeout(1);
      turnEndsMs = performance.now() + TURN_MS;
    }
    return job();
  });
  last = result.catch(() => {});
  return result;
}

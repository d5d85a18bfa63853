import { setImmediate, setTimeout } from 'node:timers/promises';

const TURN_MS = 4;

let last = Promise.resolve();
let turnEndsMs = 0;

/** Lets requests in one at a time and rests every few milliseconds, so a whole class at once holds up no event. */
export function nextTurn(): Promise<void> {
  return (last = last.then(async () => {
    if (performance.now() < turnEndsMs) return setImmediate();
    // An event takes several trips round the loop, and setImmediate allows it one.
    await setTimeout(1);
    turnEndsMs = performance.now() + TURN_MS;
  }));
}

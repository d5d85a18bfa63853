// generate.mjs SEED COUNT prints chains whose course does not hang on a race between two timers.
// Work, network and margins are whole seconds, and every limit ends in half a second.
import { diceOf, text } from '../dice.mjs';

const [seed, count] = process.argv.slice(2).map(Number);
const { int, pick, chance } = diceOf(seed);
const seconds = (least, most) => text(1000 * int(least, most));
const limit = (least, most) => text(1000 * int(least, most) + 500);
const sometimes = (share, fields) => (chance(share) ? fields : {});

const retry = (isLeaf) => ({
  attempts: int(2, 5),
  on: isLeaf
    ? pick([['error'], ['error'], ['deadline-exceeded'], ['error', 'deadline-exceeded']])
    : ['error'],
  giveUpEarly: false,
  // Even when gRPC's jitter shortens it, this outlasts the budget.
  ...sometimes(0.2, { backoff: '20s' }),
});

/** What each family adds to a hop. A failure or a user's leaving could tie with the others' events. */
const FAMILIES = {
  deadlines: (isLeaf) => ({
    ...sometimes(0.2, { timeout: limit(1, 6) }),
    ...sometimes(isLeaf ? 0 : 0.2, { shardBudget: limit(1, 4) }),
    ...sometimes(isLeaf ? 0 : 0.4, { parallel: true }),
    ...sometimes(0.15, { onCancel: 'ignore' }),
  }),
  cancellation: (isLeaf) =>
    isLeaf || chance(0.7)
      ? { onCancel: pick(['propagate', 'propagate', 'stop', 'ignore']) }
      : { parallel: true },
  retries: (isLeaf) => ({
    ...sometimes(isLeaf ? 0.7 : 0.2, { failFirst: int(1, 3) }),
    ...sometimes(0.7, { retry: retry(isLeaf) }),
    ...sometimes(isLeaf ? 0 : 0.2, { shardBudget: limit(1, 6) }),
  }),
};

const everyHop = (calls = []) => calls.flatMap((hop) => [hop, ...everyHop(hop.calls)]);

function chain(family) {
  let hops = 0;
  function hop(depth) {
    const name = 'abcdefghijklmn'[hops++];
    const calls = Array.from({ length: depth < 3 && hops < 5 ? int(depth === 1 ? 1 : 0, 2) : 0 }, () =>
      hop(depth + 1),
    );
    const fields = {
      name,
      work: seconds(calls.length > 0 ? 0 : 1, calls.length > 0 ? 1 : 3),
      ...sometimes(0.25, { network: '1s' }),
      ...sometimes(0.2, { workBefore: seconds(1, 2) }),
      ...sometimes(0.2, { workAfter: seconds(1, 2) }),
      ...(calls.length > 0 && { ...sometimes(0.4, { margin: seconds(1, 2) }), calls }),
      ...FAMILIES[family](calls.length === 0),
    };
    // Such a service would not use errgroup, which is how the recorder calls in parallel.
    if (fields.parallel) delete fields.onCancel;
    // A margin can fail a call on a whole second, just as another call starts.
    if (fields.parallel) for (const below of everyHop(calls)) delete below.margin;
    return fields;
  }
  const ending =
    family === 'cancellation' ? { budget: limit(20, 24), cancelAt: limit(0, 6) } : { budget: limit(2, 14) };
  return { version: 1, kind: 'budget', propagation: 'remaining', ...ending, calls: [hop(1)] };
}

for (let number = 0; number < count; number++) {
  const family = Object.keys(FAMILIES)[number % 3];
  console.log(JSON.stringify({ name: `${family}-${seed}-${number}`, scenario: chain(family) }));
}

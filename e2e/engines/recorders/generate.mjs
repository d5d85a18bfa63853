#!/usr/bin/env node
// Seeded scenario generator: node generate.mjs ENGINE SEED COUNT
// Prints one scenario per line. It only aims events at corners; what happens to
// them is for the real engine to say. A smaller COUNT gives a prefix of a larger one.
import { diceOf, text } from './dice.mjs';

// What each engine's scenarios may contain.
const ENGINES = {
  flink: { offset: true, negative: true, delay: true, lateness: true, partitions: true },
  beam: { offset: true, negative: true, delay: true, lateness: true, partitions: true },
  spark: { offset: true, delay: true, emit: true, batches: true },
  'kafka-streams': { lateness: true, emit: true },
};

const [engine, seedText, countText, ...extra] = process.argv.slice(2);
if (
  !Object.hasOwn(ENGINES, engine ?? '') ||
  ![seedText, countText].every((s) => /^\d+$/.test(s ?? '')) ||
  extra.length
) {
  console.error(`usage: node generate.mjs ${Object.keys(ENGINES).join('|')} SEED COUNT`);
  process.exit(2);
}
const can = ENGINES[engine];

const { int, pick, chance, nudge } = diceOf(seedText);

function scenario() {
  // A few scenarios are milliseconds wide, so that every event is next to an edge.
  const unit = chance(0.08) ? 1 : 1000;
  const between = (lo, hi) => lo + unit * int(0, Math.max(0, Math.floor((hi - lo) / unit)));

  const type = pick([
    'tumbling',
    'tumbling',
    'tumbling',
    'sliding',
    'sliding',
    'sliding',
    'session',
    'session',
    'session',
    'session',
  ]);
  const [size, step] = (
    type === 'sliding'
      ? pick([
          [60, 20],
          [60, 30],
          [60, 10],
          [30, 10],
          [10, 5],
          [20, 20],
          [60, 25],
          [60, 45],
          [30, 20],
          [10, 3],
          [7, 2],
          [10, 9],
        ])
      : Array(2).fill(pick(unit === 1 ? [1, 2, 5, 10] : [7, 10, 20, 30, 60, 60]))
  ).map((n) => n * unit);
  const gap = size;
  // |offset| < step, which Flink insists on.
  const offset =
    can.offset && type !== 'session' && step > unit && chance(0.45)
      ? pick([1, -1]) *
        pick([
          1,
          step - 1,
          between(unit, step - unit),
          between(unit, step - unit),
          between(unit, step - unit),
        ])
      : 0;
  const delay = can.delay && chance(0.6) ? pick([1, 2 * unit, 5 * unit, 5 * unit, 10 * unit, size]) : 0;
  // Bridging two fired sessions takes long lateness, and a second key to move the clock.
  const bridging = type === 'session' && chance(0.3);
  const latenesses = bridging ? [2 * gap, 3 * gap, 4 * gap] : [1, 5 * unit, 10 * unit, step, size, 2 * size];
  const lateness = can.lateness && (bridging || chance(0.55)) ? pick(latenesses) : 0;
  const keys = ['a', 'b', 'c'].slice(0, pick(bridging ? [2, 3] : [1, 2, 2, 3]));
  const partitions = can.partitions ? pick([1, 1, 1, 2, 2, 3]) : 1;
  const count = int(4, 25);

  // One partition may lag, stay silent for a while, or stay silent for ever.
  const odd = int(0, partitions - 1);
  const habit =
    partitions === 1
      ? 'even'
      : pick(['even', 'even', 'even', 'lags', 'lags', 'lags', 'lags', 'wakes', 'wakes', 'silent']);
  const lag = habit === 'lags' ? between(unit, 2 * size) : 0;
  const silentUntil = habit === 'silent' ? Infinity : habit === 'wakes' ? int(2, Math.ceil(count / 2)) : 0;

  const events = [];
  const newest = Array(partitions).fill(-Infinity);
  const negative = can.negative && chance(0.25);
  const origin = negative
    ? -between(unit, 5 * size)
    : chance(0.06)
      ? 1_700_000_000_000
      : between(0, 4 * size);
  const speaking = () => [...newest.keys()].filter((p) => p !== odd || events.length >= silentUntil);
  const head = () => Math.max(origin, ...newest);
  const tail = () => Math.min(head(), ...newest.filter(Number.isFinite));
  const endAfter = (t) => Math.floor((t - offset - size) / step) * step + offset + size + step;
  const otherThan = (key) => (keys.length > 1 ? pick(keys.filter((k) => k !== key)) : key);

  function add(time, key = pick(keys), partition = pick(speaking())) {
    if (!negative) time = Math.max(0, time);
    events.push({ key, time, partition });
    newest[partition] = Math.max(newest[partition], time);
  }
  // Bring every speaking partition up to this time.
  function advance(time, key) {
    for (const p of speaking()) if (newest[p] < time) add(time, key, p);
  }

  const forward = () => {
    const p = pick(speaking());
    add(head() + between(0, step) - (p === odd ? lag : 0), undefined, p);
  };
  const straggler = () => add(tail() - between(0, size + delay + lateness + step));
  const duplicate = () => {
    const twin = pick(events);
    add(twin.time, chance(0.6) ? twin.key : undefined);
  };

  const onEdge = () => add(endAfter(head() - step) + pick([0, step]) + nudge());
  // Stop the clock on (or 1 ms off) a moment that matters to a window, then aim at that window.
  const deadline = () => {
    const key = pick(keys);
    const end = endAfter(head());
    if (chance(0.7)) add(between(end - step, end - 1), key);
    advance(end + pick([delay, delay, lateness, delay + lateness, delay + lateness]) + nudge());
    add(pick([end - 1, end - size, end, between(end - size, end - 1)]), key);
  };
  // Aim between the newest and the oldest of the windows that the clock has just passed.
  const partlyLate = () => add(tail() - delay - lateness - between(unit, size));

  const gapApart = () => {
    const from = pick(events.slice(-3));
    add(from.time + pick([gap, gap, -gap]) + nudge(), from.key);
  };
  const sessionDeadline = () => {
    const key = pick(keys);
    const t = head() + between(0, gap);
    add(t, key);
    advance(
      t + gap + pick([delay, delay, lateness, delay + lateness, delay + lateness]) + nudge(),
      otherThan(key),
    );
    add(pick([t, t + gap, t + gap - 1, between(t - gap, t + gap)]), key);
  };
  // Two sessions, a clock that has passed neither, one or both, then an event between them.
  const bridge = () => {
    const key = pick(keys);
    const left = head() + between(0, 2 * gap);
    const right = left + pick([gap + 1, 2 * gap, between(gap + unit, 2 * gap)]);
    add(left, key);
    add(right, key);
    const passed = pick([undefined, left, left, right, right]);
    if (passed !== undefined) advance(passed + gap + delay + pick([0, 1]), otherThan(key));
    add(pick([left + gap, right - gap, between(right - gap, left + gap)]), key);
  };
  // An event too late for a session of its own, but touching one that is still held.
  const rescue = () => {
    const key = pick(keys);
    const t = head() + between(0, 2 * gap);
    add(t, key);
    advance(t + delay + lateness + between(0, gap - 1), otherThan(key));
    add(t - gap + nudge(), key);
    if (chance(0.4)) add(t - 2 * gap + nudge(), key);
  };

  const moves = [forward, forward, forward, straggler, straggler, duplicate];
  if (type === 'session')
    moves.push(gapApart, gapApart, sessionDeadline, sessionDeadline, bridge, bridge, rescue);
  else moves.push(onEdge, onEdge, deadline, deadline, deadline);
  if (bridging) moves.push(...Array(6).fill(bridge));
  if (type === 'sliding') moves.push(partlyLate, partlyLate);

  // The stream never ends, so most scenarios close by pushing the clock past what is still open.
  const closing = chance(0.7) ? Math.min(partitions, count - 3) : 0;
  add(origin);
  while (events.length < count - closing) pick(moves)();
  events.length = count - closing;
  const far = Math.max(...events.map((e) => e.time)) + size + delay + between(0, step);
  for (let i = 0; i < closing; i++) add(far, undefined, speaking()[i % speaking().length]);

  const window =
    type === 'session'
      ? { type, gap: text(gap) }
      : {
          type,
          size: text(size),
          ...(type === 'sliding' && { step: text(step) }),
          ...(offset !== 0 && { offset: text(offset) }),
        };
  // Spark has no update mode for session windows.
  const emit = can.emit && (engine === 'spark' && type === 'session' ? 'final' : pick(['updates', 'final']));
  let batch = 0;
  return {
    version: 1,
    kind: 'windows',
    engine,
    window,
    maxDelay: text(delay),
    allowedLateness: text(lateness),
    partitions,
    ...(emit && { emit }),
    events: events.map((e, i) => ({
      id: `e${i}`,
      key: e.key,
      time: text(e.time),
      ...(e.partition !== 0 && { partition: e.partition }),
      ...(can.batches && { batch: i > 0 && chance(0.6) ? ++batch : batch }),
    })),
  };
}

for (let i = 0; i < Number(countText); i++) console.log(JSON.stringify(scenario()));
